package io.gpupass.opengl.lwjgl;

import io.gpupass.memory.Handles;
import io.gpupass.opengl.memory.MemoryDriver;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryUtil;

/** Calls the driver's function pointers directly, so that no hook sees these calls. They are rare. */
final class MemoryQueries implements MemoryDriver {
    private static final int MAX_TEXTURE_SIZE = 0x0D33;
    private static final int VERTEX_SHADER = 0x8B31;
    private static final int TOTAL_AVAILABLE_MEMORY_NVX = 0x9048;
    private static final int CURRENT_AVAILABLE_VIDMEM_NVX = 0x9049;
    private static final long KILOBYTE = 1024;
    private static final int SCRATCH_BYTES = 128;

    private final ByteBuffer scratch = ByteBuffer.allocateDirect(SCRATCH_BYTES).order(ByteOrder.nativeOrder());
    private final long address = MemoryUtil.memAddress(scratch);
    private final Capabilities capabilities;

    MemoryQueries(Capabilities capabilities) {
        this.capabilities = capabilities;
    }

    @Override
    public boolean isEs() {
        return capabilities.isEs();
    }

    @Override
    public int newShader(String source) {
        if (!hasShaders()) {
            return 0;
        }
        int name = JNI.callI(VERTEX_SHADER, capabilities.function("glCreateShader"));
        scratch.putLong(0, address + Long.BYTES);
        MemoryUtil.memASCII(source, true, scratch, Long.BYTES);
        JNI.callPPV(name, 1, address, 0L, capabilities.function("glShaderSource"));
        // The question makes a threaded driver store the source before another context looks for it.
        return hasShader(name, source) ? name : 0;
    }

    @Override
    public boolean hasShader(int name, String source) {
        if (!hasShaders() || !JNI.callZ(name, capabilities.function("glIsShader"))) {
            return false;
        }
        scratch.put(0, (byte) 0);
        JNI.callPPV(name, SCRATCH_BYTES, 0L, address, capabilities.function("glGetShaderSource"));
        // A driver may end the source with a line break.
        return MemoryUtil.memASCII(address).strip().equals(source);
    }

    @Override
    public void readBudget(Handles gpu) {
        if (!isEs() && capabilities.has("GL_NVX_gpu_memory_info")) {
            long total = integer(TOTAL_AVAILABLE_MEMORY_NVX);
            gpu.budget(total * KILOBYTE, (total - integer(CURRENT_AVAILABLE_VIDMEM_NVX)) * KILOBYTE);
        }
    }

    @Override
    public int maxTextureSize() {
        return integer(MAX_TEXTURE_SIZE);
    }

    private boolean hasShaders() {
        return capabilities.has(isEs() ? "GLES20" : "OpenGL20");
    }

    private int integer(int name) {
        scratch.putInt(0, 0);
        JNI.callPV(name, address, capabilities.function("glGetIntegerv"));
        return scratch.getInt(0);
    }
}
