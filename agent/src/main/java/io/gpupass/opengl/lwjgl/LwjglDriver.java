package io.gpupass.opengl.lwjgl;

import static org.lwjgl.opengl.GL11C.GL_RENDERER;
import static org.lwjgl.opengl.GL11C.GL_VERSION;
import static org.lwjgl.opengl.GL15C.GL_QUERY_COUNTER_BITS;
import static org.lwjgl.opengl.GL15C.GL_QUERY_RESULT;
import static org.lwjgl.opengl.GL15C.GL_QUERY_RESULT_AVAILABLE;
import static org.lwjgl.opengl.GL33C.GL_TIMESTAMP;
import static org.lwjgl.opengl.GL44C.GL_QUERY_BUFFER;
import static org.lwjgl.opengl.GL44C.GL_QUERY_BUFFER_BINDING;

import io.gpupass.model.DeviceInfo;
import io.gpupass.opengl.GlDriver;
import io.gpupass.opengl.OpenGlApi;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;
import org.lwjgl.opengl.GLCapabilities;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryUtil;

/** Calls the driver's function pointers directly, so that the hooks never see the agent's own calls. */
final class LwjglDriver implements GlDriver {
    private final CurrentContext current = new CurrentContext();
    private final ByteBuffer out = ByteBuffer.allocateDirect(Long.BYTES).order(ByteOrder.nativeOrder());
    private final long outAddress = MemoryUtil.memAddress(out);
    private GLCapabilities gl;

    private LwjglDriver(GLCapabilities gl) {
        this.gl = gl;
        current.findFunctions();
    }

    /** Returns the thread's driver for these capabilities. Some programs set them in each frame, so it is reused. */
    static GlDriver with(Object capabilities, @Nullable GlDriver before) {
        if (!(before instanceof LwjglDriver driver)) {
            return new LwjglDriver((GLCapabilities) capabilities);
        }
        if (driver.gl != capabilities && driver.current.handle() == 0) {
            driver.current.findFunctions();
        }
        driver.gl = (GLCapabilities) capabilities;
        return driver;
    }

    @Override
    public long currentContext() {
        return current.handle();
    }

    @Override
    public @Nullable String whyUntimed() {
        if (text(GL_VERSION).startsWith("OpenGL ES")) {
            return OpenGlApi.ES;
        }
        if (!(gl.OpenGL33 || (gl.OpenGL15 && gl.GL_ARB_timer_query))) {
            return text(GL_RENDERER) + " is not timed: the context has neither OpenGL 3.3 nor ARB_timer_query.";
        }
        return counterBits() > 0 ? null : text(GL_RENDERER) + " is not timed: its timestamp counter has no bits.";
    }

    @Override
    public DeviceInfo describe() {
        return new DeviceInfo(text(GL_RENDERER), text(GL_VERSION), 1, false, "opengl");
    }

    @Override
    public int counterBits() {
        JNI.callPV(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, cleared(), gl.glGetQueryiv);
        return Math.min(out.getInt(0), Long.SIZE);
    }

    @Override
    public boolean hasStatistics() {
        // Without compute shaders, the extension has no query target for their invocations.
        return gl.OpenGL46 || (gl.GL_ARB_pipeline_statistics_query && (gl.OpenGL43 || gl.GL_ARB_compute_shader));
    }

    @Override
    public boolean timesMultiview() {
        return gl.GL_EXT_multiview_timer_query;
    }

    @Override
    public long windowOf(long surface) {
        return current.windowOf(surface);
    }

    @Override
    public int newQuery() {
        JNI.callPV(1, cleared(), gl.glGenQueries);
        return out.getInt(0);
    }

    @Override
    public void deleteQuery(int query) {
        out.putInt(0, query);
        JNI.callPV(1, outAddress, gl.glDeleteQueries);
    }

    @Override
    public boolean isQuery(int query) {
        return gl.glIsQuery != 0 && JNI.callZ(query, gl.glIsQuery);
    }

    @Override
    public void stamp(int query) {
        JNI.callV(query, GL_TIMESTAMP, gl.glQueryCounter);
    }

    @Override
    public long readTick() {
        if (gl.glGetInteger64v == 0) {
            return 0;
        }
        JNI.callPV(GL_TIMESTAMP, cleared(), gl.glGetInteger64v);
        return out.getLong(0);
    }

    @Override
    public void flush() {
        JNI.callV(gl.glFlush);
    }

    @Override
    public void beginQuery(int target, int query) {
        JNI.callV(target, query, gl.glBeginQuery);
    }

    @Override
    public void endQuery(int target) {
        JNI.callV(target, gl.glEndQuery);
    }

    @Override
    public int beginReading() {
        if (!(gl.OpenGL44 || gl.GL_ARB_query_buffer_object || gl.GL_AMD_query_buffer_object)) {
            return 0;
        }
        // A threaded driver synchronizes for the poll that follows, so asking here is cheaper than hooking every bind.
        JNI.callPV(GL_QUERY_BUFFER_BINDING, cleared(), gl.glGetIntegerv);
        int buffer = out.getInt(0);
        if (buffer != 0) {
            if (!JNI.callZ(buffer, gl.glIsBuffer)) {
                return -1;
            }
            JNI.callV(GL_QUERY_BUFFER, 0, gl.glBindBuffer);
        }
        return buffer;
    }

    @Override
    public void endReading(int queryBuffer) {
        if (queryBuffer > 0) {
            JNI.callV(GL_QUERY_BUFFER, queryBuffer, gl.glBindBuffer);
        }
    }

    @Override
    public boolean isAvailable(int query) {
        JNI.callPV(query, GL_QUERY_RESULT_AVAILABLE, cleared(), gl.glGetQueryObjectiv);
        return out.getInt(0) != 0;
    }

    @Override
    public long result(int query) {
        JNI.callPV(query, GL_QUERY_RESULT, cleared(), gl.glGetQueryObjectui64v);
        return out.getLong(0);
    }

    @Override
    public byte byteAt(long address) {
        return MemoryUtil.memGetByte(address);
    }

    @Override
    public int intAt(long address) {
        return MemoryUtil.memGetInt(address);
    }

    private String text(int name) {
        return decode(JNI.callP(name, gl.glGetString));
    }

    /** A lost context writes no result, which must then read as zero rather than as the one before. */
    private long cleared() {
        out.putLong(0, 0);
        return outAddress;
    }
}
