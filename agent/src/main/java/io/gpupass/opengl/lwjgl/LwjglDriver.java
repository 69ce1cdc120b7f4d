package io.gpupass.opengl.lwjgl;

import io.gpupass.opengl.Gl;
import io.gpupass.opengl.GlDriver;
import io.gpupass.opengl.memory.MemoryDriver;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryUtil;

/** Calls the driver's function pointers directly, so that the hooks never see the agent's own calls. */
final class LwjglDriver implements GlDriver {
    private final CurrentContext current = new CurrentContext();
    private final ByteBuffer out = ByteBuffer.allocateDirect(Long.BYTES).order(ByteOrder.nativeOrder());
    private final long outAddress = MemoryUtil.memAddress(out);
    private final Map<Object, QueryFunctions> known = new WeakHashMap<>();
    private Object capabilities;

    /** It is looked up at the first need, when a context is sure to be current. */
    private @Nullable QueryFunctions functions;

    private LwjglDriver(Object capabilities) {
        this.capabilities = capabilities;
    }

    /** Returns the thread's driver for these capabilities. Some programs set them in each frame, so it is reused. */
    static GlDriver with(Object capabilities, @Nullable GlDriver before) {
        LwjglDriver driver = before instanceof LwjglDriver reused ? reused : new LwjglDriver(capabilities);
        if (driver != before || driver.capabilities != capabilities) {
            driver.capabilities = capabilities;
            driver.functions = null;
            if (driver.current.handle() == 0) {
                driver.current.findFunctions(new Capabilities(capabilities));
            }
        }
        return driver;
    }

    @Override
    public long currentContext() {
        return current.handle();
    }

    @Override
    public Traits traits() {
        return gl().traits;
    }

    @Override
    public boolean takeDisjoint() {
        if (!gl().isEs) {
            return false;
        }
        JNI.callPV(Gl.GPU_DISJOINT, cleared(), gl().getIntegerv);
        return out.getInt(0) != 0;
    }

    @Override
    public long windowOf(long surface) {
        return current.windowOf(surface);
    }

    @Override
    public MemoryDriver newMemoryDriver() {
        return new MemoryQueries(new Capabilities(capabilities));
    }

    @Override
    public int newQuery() {
        JNI.callPV(1, cleared(), gl().genQueries);
        return out.getInt(0);
    }

    @Override
    public void deleteQuery(int query) {
        out.putInt(0, query);
        JNI.callPV(1, outAddress, gl().deleteQueries);
    }

    @Override
    public boolean isQuery(int query) {
        return gl().isQuery != 0 && JNI.callZ(query, gl().isQuery);
    }

    @Override
    public void stamp(int query) {
        JNI.callV(query, Gl.TIMESTAMP, gl().queryCounter);
    }

    @Override
    public long readTick() {
        if (gl().getInteger64v == 0) {
            return 0;
        }
        JNI.callPV(Gl.TIMESTAMP, cleared(), gl().getInteger64v);
        return out.getLong(0);
    }

    @Override
    public void flush() {
        JNI.callV(gl().flush);
    }

    @Override
    public void beginQuery(int target, int query) {
        JNI.callV(target, query, gl().beginQuery);
    }

    @Override
    public void endQuery(int target) {
        JNI.callV(target, gl().endQuery);
    }

    @Override
    public int beginReading() {
        if (!gl().hasQueryBuffers) {
            return 0;
        }
        // A threaded driver synchronizes for the poll that follows, so asking here is cheaper than hooking every bind.
        JNI.callPV(Gl.QUERY_BUFFER_BINDING, cleared(), gl().getIntegerv);
        int buffer = out.getInt(0);
        if (buffer != 0) {
            if (!JNI.callZ(buffer, gl().isBuffer)) {
                return -1;
            }
            JNI.callV(Gl.QUERY_BUFFER, 0, gl().bindBuffer);
        }
        return buffer;
    }

    @Override
    public void endReading(int queryBuffer) {
        if (queryBuffer > 0) {
            JNI.callV(Gl.QUERY_BUFFER, queryBuffer, gl().bindBuffer);
        }
    }

    @Override
    public boolean isAvailable(int query) {
        JNI.callPV(query, Gl.QUERY_RESULT_AVAILABLE, cleared(), gl().getQueryObjectiv);
        return out.getInt(0) != 0;
    }

    @Override
    public long result(int query) {
        JNI.callPV(query, Gl.QUERY_RESULT, cleared(), gl().getQueryObjectui64v);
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

    private QueryFunctions gl() {
        if (functions == null) {
            functions = known.computeIfAbsent(capabilities, lwjgl -> new QueryFunctions(new Capabilities(lwjgl)));
        }
        return functions;
    }

    /** A lost context writes no result, which must then read as zero rather than as the one before. */
    private long cleared() {
        out.putLong(0, 0);
        return outAddress;
    }
}
