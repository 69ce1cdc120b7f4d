package io.gpupass.stacks;

import java.util.ArrayList;
import java.util.List;

/**
 * Decides which frames are the program's own code: all but those of the JDK, LWJGL, the agent, a known engine and what
 * {@code skip=} lists. Where that leaves nothing of a stack, the engine's frames count.
 */
record OwnCode(List<String> skipped, List<String> engine) {
    private static final List<String> LIBRARIES = List.of(
            "java.",
            "javax.",
            "jdk.",
            "sun.",
            "com.sun.",
            "kotlin.",
            "kotlinx.coroutines.",
            "scala.",
            "org.lwjgl.",
            // Maven's exec:java calls the program's main method from its own JVM.
            "org.codehaus.mojo.exec.",
            "io.gpupass.boot.",
            "io.gpupass.api.",
            "io.gpupass.junit.");

    /** LWJGL's sample programs are not part of the library. */
    private static final String LWJGL_DEMOS = "org.lwjgl.demo.";

    /** The names of all the agent's class loaders begin with this. */
    private static final String AGENT_LOADER = "gpupass";

    /** Returns the program's own frames, in the same order. */
    List<JavaFrame> of(StackTraceElement[] stack) {
        List<JavaFrame> own = new ArrayList<>();
        List<JavaFrame> ofEngine = new ArrayList<>();
        for (StackTraceElement element : stack) {
            JavaFrame frame = JavaFrame.of(element);
            if (!isLibrary(element) && !frame.isBridge() && !isSkipped(frame)) {
                (startsWithAny(frame.className(), engine) ? ofEngine : own).add(frame);
            }
        }
        return own.isEmpty() ? ofEngine : own;
    }

    /** An item of {@code skip=} is a prefix of the full class name, or a class or name copied from a report. */
    private boolean isSkipped(JavaFrame frame) {
        if (skipped.isEmpty()) {
            return false;
        }
        String type = frame.className().replace('$', '.');
        String title = frame.title();
        for (String item : skipped) {
            String prefix = item.replace('$', '.');
            if (type.startsWith(prefix) || title.equals(prefix) || title.startsWith(prefix + ".")) {
                return true;
            }
        }
        return false;
    }

    static boolean isLibrary(StackTraceElement element) {
        String type = element.getClassName();
        String loader = element.getClassLoaderName();
        return (startsWithAny(type, LIBRARIES) && !type.startsWith(LWJGL_DEMOS))
                || (loader != null && loader.startsWith(AGENT_LOADER));
    }

    private static boolean startsWithAny(String type, List<String> prefixes) {
        for (String prefix : prefixes) {
            if (type.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }
}
