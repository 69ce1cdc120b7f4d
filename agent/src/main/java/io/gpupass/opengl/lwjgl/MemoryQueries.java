package io.gpupass.opengl.lwjgl;

import io.gpupass.memory.Handles;
import io.gpupass.opengl.memory.MemoryDriver;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryUtil;

/** Calls the driver's function pointers directly, so that no hook sees these calls. They are rare. */
final class MemoryQueries implements MemoryDriver {
    private static final int VERTEX_SHADER = 0x8B31;
    private static final int TOTAL_AVAILABLE_MEMORY_NVX = 0x9048;
    private static final int CURRENT_AVAILABLE_VIDMEM_NVX = 0x9049;
    private static final long KILOBYTE = 1024;
    private static final int SCRATCH_BYTES = 128;

    private final CurrentContext current = new CurrentContext();
    private final ByteBuffer scratch = ByteBuffer.allocateDirect(SCRATCH_BYTES).order(ByteOrder.nativeOrder());
    private final long address = MemoryUtil.memAddress(scratch);
    private Capabilities capabilities;

    private MemoryQueries(Object capabilities) {
        this.capabilities = new Capabilities(capabilities);
    }

    /** Returns the thread's driver for these capabilities. Some programs set them in each frame, so it is reused. */
    static MemoryDriver with(Object capabilities, @Nullable MemoryDriver before) {
        MemoryQueries driver = before instanceof MemoryQueries known ? known : new MemoryQueries(capabilities);
        if (driver != before || driver.capabilities.lwjgl() != capabilities) {
            driver.capabilities = new Capabilities(capabilities);
            driver.current.findFunctions(driver.capabilities);
        }
        return driver;
    }

    @Override
    public long currentContext() {
        return current.handle();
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
            long total = kilobytes(TOTAL_AVAILABLE_MEMORY_NVX);
            gpu.budget(total * KILOBYTE, (total - kilobytes(CURRENT_AVAILABLE_VIDMEM_NVX)) * KILOBYTE);
        }
    }

    @Override
    public int intAt(long pointer) {
        return MemoryUtil.memGetInt(pointer);
    }

    @Override
    public String textAt(long pointer, int length) {
        return length < 0 ? MemoryUtil.memUTF8(pointer) : MemoryUtil.memUTF8(pointer, length);
    }

    private boolean hasShaders() {
        return capabilities.has(isEs() ? "GLES20" : "OpenGL20");
    }

    private long kilobytes(int name) {
        scratch.putInt(0, 0);
        JNI.callPV(name, address, capabilities.function("glGetIntegerv"));
        return scratch.getInt(0);
    }
}
