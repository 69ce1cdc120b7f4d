package io.gpupass.opengl.memory;

import io.gpupass.memory.Handles;

/** What the agent asks of one thread's OpenGL. None of it raises an error. */
public interface MemoryDriver {
    /** Asks the window system, and returns zero if no context is current. */
    long currentContext();

    boolean isEs();

    /** Makes a shader with this source, which is never compiled. Returns its name, or zero if the context has no shaders. */
    int newShader(String source);

    boolean hasShader(int name, String source);

    /** Tells {@code gpu} the driver's budget and use, if the driver has them. */
    void readBudget(Handles gpu);

    int intAt(long address);

    /** Reads UTF-8, which ends in a zero byte if the length is negative. */
    String textAt(long address, int length);
}
