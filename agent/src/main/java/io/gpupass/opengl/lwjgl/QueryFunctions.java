package io.gpupass.opengl.lwjgl;

import io.gpupass.model.DeviceInfo;
import io.gpupass.opengl.Gl;
import io.gpupass.opengl.GlDriver;
import java.util.List;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryUtil;

/** The driver's functions and features that timing needs. In OpenGL ES those for queries belong to an extension. */
final class QueryFunctions {
    final GlDriver.Traits traits;
    final boolean isEs;
    final boolean hasQueryBuffers;

    final long genQueries;
    final long deleteQueries;
    final long isQuery;
    final long beginQuery;
    final long endQuery;
    final long getQueryObjectiv;
    final long getQueryObjectui64v;
    final long getIntegerv;
    final long flush;
    final long isBuffer;
    final long bindBuffer;

    /** These two are zero where the context lacks them. */
    final long queryCounter;

    final long getInteger64v;

    /** The context is current. */
    QueryFunctions(Capabilities gl) {
        long getString = gl.function("glGetString");
        String renderer = text(Gl.RENDERER, getString);
        String version = text(Gl.VERSION, getString);
        isEs = version.startsWith("OpenGL ES");
        List<String> esExtensions =
                isEs ? List.of(text(Gl.EXTENSIONS, getString).split(" ", -1)) : List.of();
        boolean hasTimers = isEs
                ? esExtensions.contains("GL_EXT_disjoint_timer_query")
                : gl.has("OpenGL33") || (gl.has("OpenGL15") && gl.has("GL_ARB_timer_query"));
        boolean hasElapsed = hasTimers || (!isEs && gl.has("OpenGL15") && gl.has("GL_EXT_timer_query"));
        // Without compute shaders, the extension has no query target for their invocations.
        boolean hasStatistics = gl.has("OpenGL46")
                || (gl.has("GL_ARB_pipeline_statistics_query") && gl.has("OpenGL43", "GL_ARB_compute_shader"));
        hasQueryBuffers = gl.has("OpenGL44", "GL_ARB_query_buffer_object", "GL_AMD_query_buffer_object");

        String vendor = isEs ? "EXT" : "";
        genQueries = gl.function("glGenQueries" + vendor);
        deleteQueries = gl.function("glDeleteQueries" + vendor);
        isQuery = gl.function("glIsQuery" + vendor);
        beginQuery = gl.function("glBeginQuery" + vendor);
        endQuery = gl.function("glEndQuery" + vendor);
        getQueryObjectiv = gl.function(isEs ? "glGetQueryObjectuivEXT" : "glGetQueryObjectiv");
        getQueryObjectui64v = gl.function("glGetQueryObjectui64v" + (hasTimers ? vendor : "EXT"));
        queryCounter = hasTimers ? gl.function("glQueryCounter" + vendor) : 0;
        getInteger64v = gl.function(version.startsWith("OpenGL ES 2") ? "glGetInteger64vEXT" : "glGetInteger64v");
        getIntegerv = gl.function("glGetIntegerv");
        flush = gl.function("glFlush");
        isBuffer = gl.function("glIsBuffer");
        bindBuffer = gl.function("glBindBuffer");

        long getQueryiv = gl.function("glGetQueryiv" + vendor);
        int counterBits = queryCounter == 0 ? 0 : bitsOf(Gl.TIMESTAMP, getQueryiv);
        String lack = null;
        if (!hasElapsed) {
            lack = "the context has "
                    + (isEs
                            ? "no EXT_disjoint_timer_query."
                            : "neither OpenGL 3.3 nor an extension for timer queries.");
        } else if (counterBits == 0 && bitsOf(Gl.TIME_ELAPSED, getQueryiv) == 0) {
            lack = "its timer queries have no bits.";
        }
        traits = new GlDriver.Traits(
                new DeviceInfo(renderer, version, 1, false, "opengl"),
                lack == null ? null : renderer + " is not timed: " + lack,
                counterBits,
                hasStatistics,
                gl.has("GL_EXT_multiview_timer_query"));
    }

    private static int bitsOf(int target, long getQueryiv) {
        int[] bits = {0};
        JNI.callPV(target, Gl.QUERY_COUNTER_BITS, bits, getQueryiv);
        return Math.min(bits[0], Long.SIZE);
    }

    private static String text(int name, long getString) {
        long address = JNI.callP(name, getString);
        return address == 0 ? "" : MemoryUtil.memUTF8(address);
    }
}
