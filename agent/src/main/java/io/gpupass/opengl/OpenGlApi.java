package io.gpupass.opengl;

import io.gpupass.frames.Reporter;
import io.gpupass.options.Options;
import io.gpupass.support.NameText;
import io.gpupass.weave.Api;
import io.gpupass.weave.CallTable;
import io.gpupass.weave.LwjglVersion;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells the weaving which OpenGL calls to hook, and says which kinds of OpenGL cannot be timed. */
public final class OpenGlApi implements Api {

    private static final String LATE = "OpenGL is not timed: the program had loaded it before the agent was attached,"
            + " and native methods can be hooked only as they are loaded. Restart the program with -javaagent.";
    private static final String CACHED = "OpenGL is not timed: an AOT cache or another agent loaded it before this"
            + " agent started, and native methods can be hooked only as they are loaded. Add -XX:AOTMode=off, or put"
            + " this -javaagent first.";
    private static final String LWJGL_2 =
            "OpenGL calls through LWJGL 2 are not timed: the agent needs LWJGL 3.2.3 or later.";
    private static final String JOGL = "OpenGL calls through JOGL are not timed: the agent hooks only LWJGL 3.";
    private static final String RELOCATED = "OpenGL calls through a relocated LWJGL are not timed: the agent finds it"
            + " only under its own package name, org.lwjgl.";

    /** How the names of the classes for OpenGL and for OpenGL ES begin. */
    private static final String OPENGL = "org/lwjgl/opengl";

    /**
     * Vulkan programs use these too, so they are woven only once the program has an OpenGL context. With {@code
     * memory=on} they are woven at once, to see which window owns the first context.
     */
    private static final Set<String> WINDOW_SYSTEMS =
            Set.of("org/lwjgl/glfw/GLFW", "org/lwjgl/sdl/SDLVideo", "org/lwjgl/system/windows/GDI32");

    private final Options options;
    private final Reporter reporter;
    private final Instrumentation instrumentation;
    private final boolean late;
    private volatile boolean refused;
    private volatile boolean inUse;
    private @Nullable GlCalls calls;

    public OpenGlApi(Options options, Reporter reporter, Instrumentation instrumentation, boolean late) {
        this.late = late;
        this.options = options;
        this.reporter = reporter;
        this.instrumentation = instrumentation;
    }

    @Override
    public void loadedEarlier(Class<?>[] classes) {
        for (Class<?> type : classes) {
            String name = type.getName();
            if (name.contains(".opengl")) {
                loading(name.replace('.', '/'));
                if (!refused && name.startsWith("org.lwjgl.opengl")) {
                    refused = true;
                    reporter.apiReached();
                    reporter.declined((late ? LATE : CACHED)
                            + (options.memory() ? " Until then its memory is not counted." : ""));
                }
            }
        }
    }

    @Override
    public void loading(String name) {
        if (name.endsWith("/opengl/GLProfile")) {
            reporter.declined(JOGL);
        } else if (name.endsWith("lwjgl/opengl/GLCapabilities") && !name.startsWith(OPENGL)) {
            reporter.declined(RELOCATED);
        }
    }

    @Override
    public boolean hasClass(String name) {
        return !refused
                && (name.startsWith(OPENGL)
                        || name.startsWith("org/lwjgl/egl/")
                        || ((inUse || options.memory()) && WINDOW_SYSTEMS.contains(name)));
    }

    @Override
    public CallTable calls() {
        return GlCallTable.ROWS;
    }

    @Override
    public String hookClass() {
        return "io.gpupass.opengl.lwjgl.GlHook";
    }

    @Override
    public Object newHook(Class<?> type) throws ReflectiveOperationException {
        return type.getConstructor(OpenGlApi.class, GlCalls.class).newInstance(this, sharedCalls());
    }

    public boolean isRefused() {
        return refused;
    }

    /** The program has made a context ready for use, so its swaps must be seen from now on. */
    public void contextInUse() throws UnmodifiableClassException {
        if (inUse) {
            return;
        }
        inUse = true;
        reporter.apiReached();
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            if (type.getName().startsWith("org.lwjgl.")
                    && WINDOW_SYSTEMS.contains(type.getName().replace('.', '/'))) {
                instrumentation.retransformClasses(type);
            }
        }
    }

    @Override
    public void cannotLink(Throwable cause) {
        reporter.apiReached();
        // LWJGL 2 has the same package, but no class that gives its version.
        boolean isLwjgl2 = cause instanceof ClassNotFoundException;
        if (isLwjgl2 && !inUse) {
            // Some of its methods have other parameters than the table expects, and could not be woven.
            refused = true;
        }
        reporter.declined(isLwjgl2 ? LWJGL_2 : NameText.oneLine(LwjglVersion.whyNotLinked(cause)));
    }

    @Override
    public void cannotWeave(Throwable cause) {
        fault(cause);
    }

    /** Something went wrong inside the agent: timing stops for good, and the host runs on. */
    public void fault(Throwable cause) {
        reporter.stopState().fail(cause);
    }

    /** All copies of LWJGL share it, since a window may come from another class loader than its context. */
    synchronized GlCalls sharedCalls() {
        if (calls == null) {
            calls = new GlCalls(options, reporter);
        }
        return calls;
    }
}
