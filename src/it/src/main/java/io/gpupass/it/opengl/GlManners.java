package io.gpupass.it.opengl;

import static io.gpupass.it.opengl.GlScenarios.FRAMES;
import static io.gpupass.it.opengl.GlScenarios.endFrame;
import static io.gpupass.it.opengl.GlScenarios.frames;
import static io.gpupass.it.opengl.kit.Context.Kind.COMPATIBILITY;
import static io.gpupass.it.opengl.kit.Context.Kind.CORE;
import static io.gpupass.it.opengl.kit.Paint.draw;
import static io.gpupass.it.opengl.kit.Paint.group;
import static org.lwjgl.opengl.GL46.*;

import io.gpupass.it.hosts.Scenarios;
import io.gpupass.it.opengl.kit.Context;
import io.gpupass.it.opengl.kit.Paint;
import io.gpupass.it.probe.Facts;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.lwjgl.egl.EGL;
import org.lwjgl.egl.EGL10;
import org.lwjgl.opengl.GL;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryUtil;

/** Programs that a careless timer would disturb. Each prints facts that must be the same without the agent. */
public final class GlManners {
    private GlManners() {}

    public static void main(String[] args) {
        GlScenarios scenarios = new GlScenarios(args);
        scenarios.run("threads", CORE, GlManners::threads);
        scenarios.run("elapsed", CORE, GlManners::elapsed);
        scenarios.run("busy", CORE, GlManners::busy);
        scenarios.run("unread", CORE, GlManners::unread);
        scenarios.run("error", CORE, GlManners::error);
        scenarios.run("queryBuffer", CORE, GlManners::queryBuffer);
        scenarios.run("twoContexts", CORE, GlManners::twoContexts);
        scenarios.run("chosenNames", COMPATIBILITY, GlManners::chosenNames);
        scenarios.run("lists", COMPATIBILITY, GlManners::lists);
        scenarios.run("narrow", CORE, context -> counter(context, 36));
        scenarios.run("stuck", CORE, GlManners::stuck);
        scenarios.run("addresses", CORE, GlManners::addresses);
        scenarios.run("control", COMPATIBILITY, 0, GlManners::control);
        scenarios.run("noBits", CORE, 0, context -> counter(context, 0));
    }

    private static void pass() {
        group("pass", Paint::draw);
    }

    private static void threads(Context context) {
        Spy spy = new Spy(context);
        int[] own = {glGenQueries(), glGenQueries()};
        long[] ownNs = new long[1];
        context.release();
        for (int i = 0; i < FRAMES; i++) {
            // The pass begins on one thread, and ends on another.
            onOtherThread(context, () -> {
                glQueryCounter(own[0], GL_TIMESTAMP);
                glFinish();
                glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, "pass");
                draw();
            });
            onOtherThread(context, () -> {
                draw();
                glPopDebugGroup();
                glQueryCounter(own[1], GL_TIMESTAMP);
                endFrame(context);
                ownNs[0] +=
                        glGetQueryObjectui64(own[1], GL_QUERY_RESULT) - glGetQueryObjectui64(own[0], GL_QUERY_RESULT);
            });
        }
        context.makeCurrent();
        Facts.print("agent.threadsOwnMs", ownNs[0] / 1e6);
        Facts.print("threads.broken", spy.broken);
    }

    private static void onOtherThread(Context context, Runnable work) {
        Scenarios.inParallel(List.of(() -> {
            context.makeCurrent();
            work.run();
            context.release();
        }));
    }

    private static void elapsed(Context context) {
        int query = glGenQueries();
        frames(context, () -> {
            glBeginQuery(GL_TIME_ELAPSED, query);
            pass();
            glEndQuery(GL_TIME_ELAPSED);
        });
        Facts.print("elapsed.positive", glGetQueryObjectui64(query, GL_QUERY_RESULT) > 0);
    }

    private static void busy(Context context) {
        Spy spy = new Spy(context);
        spy.busy = true;
        frames(context, GlManners::pass);
        Facts.print("agent.polls", spy.polls);
        spy.busy = false;
        context.swap();
        Facts.print("busy.broken", spy.broken);
    }

    /** The last two frames are still running when the context is given up, and it is destroyed while not current. */
    private static void unread(Context context) {
        try (Context other = GlScenarios.open(CORE)) {
            Spy spy = new Spy(other);
            for (int i = 0; i < FRAMES; i++) {
                spy.busy = i >= FRAMES - 2;
                pass();
                endFrame(other);
            }
            context.makeCurrent();
        }
        context.makeCurrent();
    }

    private static void error(Context context) {
        Spy spy = new Spy(context);
        glEnable(0);
        frames(context, GlManners::pass);
        Facts.print("error.broken", spy.broken);
    }

    private static void queryBuffer(Context context) {
        int buffer = glGenBuffers();
        glBindBuffer(GL_QUERY_BUFFER, buffer);
        glBufferData(GL_QUERY_BUFFER, new int[] {1, 2, 3, 4}, GL_DYNAMIC_READ);
        frames(context, GlManners::pass);
        Facts.print("queryBuffer.state", queryBufferState(buffer));
    }

    private static String queryBufferState(int buffer) {
        int[] contents = new int[4];
        glGetNamedBufferSubData(buffer, 0, contents);
        return (glGetInteger(GL_QUERY_BUFFER_BINDING) == buffer) + " " + Arrays.toString(contents);
    }

    /** Two contexts take turns with one set of capabilities, and are switched behind LWJGL's back, as a canvas does. */
    private static void twoContexts(Context first) {
        try (Context second = GlScenarios.open(CORE)) {
            // The second context's query names start higher, so that a name from the wrong context is an error.
            glGenQueries(new int[100]);
            for (int i = 0; i < FRAMES; i++) {
                for (Context context : List.of(first, second)) {
                    long function = EGL.getCapabilities().eglMakeCurrent;
                    JNI.callPPPPI(context.display, context.surface, context.surface, context.handle, function);
                    group(context == first ? "first" : "second", Paint::draw);
                    endFrame(context);
                }
            }
            Facts.print("second.complaints", GlScenarios.complaints());
        }
        first.makeCurrent();
    }

    private static void chosenNames(Context context) {
        for (int i = 0; i < FRAMES; i++) {
            pass();
            if (i >= 2) {
                glBeginQuery(GL_SAMPLES_PASSED, 1);
                pass();
                glEndQuery(GL_SAMPLES_PASSED);
            }
            endFrame(context);
        }
        Facts.print("chosenNames.samples", glGetQueryObjecti(1, GL_QUERY_RESULT));
    }

    private static void lists(Context context) {
        Spy spy = new Spy(context);
        int other = Paint.framebuffer(8);
        int vertices = glGenLists(1);
        glNewList(vertices, GL_COMPILE);
        triangle();
        glEndList();
        glUseProgram(0);
        glColor3f(0.01f, 0.02f, 0.03f);
        int list = glGenLists(1);
        frames(
                context,
                () -> group("pass", () -> {
                    glBindFramebuffer(GL_FRAMEBUFFER, other);
                    glBegin(GL_TRIANGLES);
                    glCallList(vertices);
                    glEnd();
                    // A bind is not compiled into a list. It takes effect at once, where its pass cannot end.
                    glNewList(list, GL_COMPILE);
                    glBindFramebuffer(GL_FRAMEBUFFER, 0);
                    glBegin(GL_TRIANGLES);
                    triangle();
                    glEnd();
                    glEndList();
                    glNewList(list + 1, GL_COMPILE_AND_EXECUTE);
                    glCallList(list);
                    glEndList();
                }));
        Facts.print("lists.broken", spy.broken);
    }

    private static void triangle() {
        glVertex2f(-1, -1);
        glVertex2f(1, -1);
        glVertex2f(0, 1);
    }

    private static void counter(Context context, int bits) {
        new Spy(context).counterBits = bits;
        frames(context, GlManners::pass);
    }

    private static void stuck(Context context) {
        new Spy(context).stuck = true;
        frames(context, GlManners::pass);
    }

    private static void addresses(Context context) {
        frames(context, GlManners::pass);
        long provided = Objects.requireNonNull(GL.getFunctionProvider()).getFunctionAddress("glDrawArrays");
        Facts.print(
                "addresses.same",
                provided == context.capabilities.glDrawArrays && provided == EGL10.eglGetProcAddress("glDrawArrays"));
    }

    /** Does by hand what the agent must not, to show that the checks notice. */
    private static void control(Context context) {
        Spy spy = new Spy(context);
        long out = MemoryUtil.nmemAlloc(Long.BYTES);
        int query = glGenQueries();
        JNI.callV(query, GL_TIMESTAMP, context.capabilities.glQueryCounter);
        JNI.callPV(query, GL_QUERY_RESULT, out, context.capabilities.glGetQueryObjectui64v);
        int buffer = glGenBuffers();
        glBindBuffer(GL_QUERY_BUFFER, buffer);
        glBufferData(GL_QUERY_BUFFER, new int[] {1, 2, 3, 4}, GL_DYNAMIC_READ);
        glGetQueryObjectiv(query, GL_QUERY_RESULT_AVAILABLE, Integer.BYTES);
        Facts.print("control.state", queryBufferState(buffer));
        context.release();
        JNI.callI(context.capabilities.glGetError);
        context.makeCurrent();
        glNewList(glGenLists(1), GL_COMPILE);
        JNI.callV(query, GL_TIMESTAMP, context.capabilities.glQueryCounter);
        glEndList();
        Facts.print("control.broken", spy.broken);
        glBegin(GL_TRIANGLES);
        glQueryCounter(query, GL_TIMESTAMP);
        glEnd();
    }
}
