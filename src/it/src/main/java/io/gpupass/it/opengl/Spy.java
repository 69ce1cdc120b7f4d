package io.gpupass.it.opengl;

import static org.lwjgl.opengl.GL15C.GL_QUERY_RESULT_AVAILABLE;

import io.gpupass.it.kit.Interposer;
import io.gpupass.it.opengl.kit.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.lwjgl.egl.EGL14;
import org.lwjgl.opengl.GL11;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryUtil;

/**
 * Watches the agent's calls in one context. The agent takes its functions from the fields of the capabilities, which
 * LWJGL's native methods do not read.
 */
final class Spy {
    /** While this is set, no query is available. */
    boolean busy;

    /** While this is set, the first query that was read keeps giving its first result. */
    boolean stuck;

    int polls;
    int counterBits = Long.SIZE;

    /** The rules that were broken. */
    final TreeSet<String> broken = new TreeSet<>();

    /** The timestamps that are not yet known to be available, oldest first. */
    private final List<Integer> pending = new ArrayList<>();

    private final Context context;
    private int firstQuery;
    private long firstResult;

    Spy(Context context) {
        this.context = context;
        boolean compatibility = !context.capabilities.forwardCompatible;
        wrap("glGetError", (real, a, b, c, d) -> {
            broken.add("took the error");
            return JNI.invokeI(real);
        });
        wrap("glQueryCounter", (real, query, target, c, d) -> {
            if (compatibility && GL11.glGetInteger(GL11.GL_LIST_INDEX) != 0) {
                broken.add("stamped into a list");
            }
            pending.add((int) query);
            return JNI.invokePPP(query, target, real);
        });
        wrap("glGetQueryiv", (real, target, name, out, d) -> {
            MemoryUtil.memPutInt(out, counterBits);
            return 0;
        });
        wrap("glGetQueryObjectiv", (real, query, name, out, d) -> {
            polls++;
            if ((int) name != GL_QUERY_RESULT_AVAILABLE) {
                broken.add("waited");
            }
            JNI.invokePPPP(query, name, out, real);
            if (busy) {
                MemoryUtil.memPutInt(out, 0);
            } else if (MemoryUtil.memGetInt(out) != 0) {
                pending.subList(0, pending.indexOf((int) query) + 1).clear();
            }
            return 0;
        });
        wrap("glGetQueryObjectui64v", (real, query, name, out, d) -> {
            if (pending.contains((int) query)) {
                broken.add("waited");
            }
            JNI.invokePPPP(query, name, out, real);
            if (firstQuery == 0) {
                firstQuery = (int) query;
                firstResult = MemoryUtil.memGetLong(out);
            } else if (stuck && (int) query == firstQuery) {
                MemoryUtil.memPutLong(out, firstResult);
            }
            // Bits above the counter's are undefined, so they change from one query to the next.
            long mask = -1L >>> (Long.SIZE - counterBits);
            MemoryUtil.memPutLong(out, (MemoryUtil.memGetLong(out) & mask) | ((-query << counterBits) & ~mask));
            return 0;
        });
    }

    private void wrap(String function, Interposer.Call call) {
        Interposer.wrap(context.capabilities, function, (real, a, b, c, d) -> {
            if (EGL14.eglGetCurrentContext() != context.handle) {
                broken.add("called a context that was not current");
            }
            return call.invoke(real, a, b, c, d);
        });
    }
}
