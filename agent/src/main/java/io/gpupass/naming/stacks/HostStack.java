package io.gpupass.naming.stacks;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Walks the calling thread's stack, innermost frame first, and keeps the frames that may name a pass. */
public final class HostStack implements Supplier<List<JavaFrame>> {
    private static final List<String> NEVER = List.of(
            "io.gpupass.draws.",
            "io.gpupass.naming.",
            "io.gpupass.vulkan.",
            "io.gpupass.opengl.",
            "org.lwjgl.vulkan.",
            "org.lwjgl.opengl.",
            "org.lwjgl.system.",
            "java.",
            "jdk.",
            "sun.",
            "com.sun.proxy.",
            "kotlin.",
            "kotlinx.coroutines.",
            "scala.");

    private final List<String> skipped = new ArrayList<>();

    public HostStack(List<String> skip) {
        for (String prefix : skip) {
            skipped.add(prefix.replace('$', '.'));
        }
    }

    @Override
    public List<JavaFrame> get() {
        // A Throwable leaves out lambda and method-handle plumbing as StackWalker does, and starts up much faster.
        return keep(new Throwable().getStackTrace());
    }

    /** Returns the frames of a stack that the program's authors wrote and that are not skipped. */
    public List<JavaFrame> keep(StackTraceElement[] stack) {
        List<JavaFrame> frames = new ArrayList<>();
        for (StackTraceElement element : stack) {
            if (!isPlumbing(element.getClassName())) {
                String file = element.getFileName();
                JavaFrame frame = new JavaFrame(
                        element.getClassName(),
                        element.getMethodName(),
                        file == null ? "" : file,
                        element.getLineNumber());
                if (!frame.isBridge() && !isSkipped(frame)) {
                    frames.add(frame);
                }
            }
        }
        return frames;
    }

    /** An item of {@code skip=} is a prefix of the full class name, or a class or name copied from a report. */
    private boolean isSkipped(JavaFrame frame) {
        if (skipped.isEmpty()) {
            return false;
        }
        String type = frame.className().replace('$', '.');
        String title = frame.title();
        for (String prefix : skipped) {
            if (type.startsWith(prefix) || title.equals(prefix) || title.startsWith(prefix + ".")) {
                return true;
            }
        }
        return false;
    }

    private static boolean isPlumbing(String type) {
        for (String prefix : NEVER) {
            if (type.startsWith(prefix)) {
                return true;
            }
        }
        return type.contains("$Proxy") || type.contains("$$Lambda");
    }
}
