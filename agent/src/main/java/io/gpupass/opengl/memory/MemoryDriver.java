package io.gpupass.opengl.memory;

import io.gpupass.memory.Handles;

/** What the agent asks of one context, while that is current. None of it raises an error. */
public interface MemoryDriver {
    boolean isEs();

    int maxTextureSize();

    /** Makes a shader with this source, which is never compiled. Returns its name, or zero if the context has no shaders. */
    int newShader(String source);

    boolean hasShader(int name, String source);

    /** Tells {@code gpu} the driver's budget and use, if the driver has them. */
    void readBudget(Handles gpu);
}
