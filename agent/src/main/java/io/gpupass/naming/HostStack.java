package io.gpupass.naming;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Walks the calling thread's stack, innermost frame first, and keeps the frames that may name a pass. */
public final class HostStack implements Supplier<List<JavaFrame>> {
    private static final List<String> NEVER = List.of(
            "io.gpupass.naming.",
            "io.gpupass.capture.",
            "io.gpupass.lwjgl.",
            "org.lwjgl.vulkan.",
            "org.lwjgl.system.",
            "java.",
            "jdk.",
            "sun.",
            "com.sun.proxy.",
            "kotlin.",
            "kotlinx.coroutines.",
            "scala.");

    private final List<String> skipped = new ArrayList<>(NEVER);

    public HostStack(List<String> skip) {
        skipped.addAll(skip);
    }

    @Override
    public List<JavaFrame> get() {
        List<JavaFrame> frames = new ArrayList<>();
        // A Throwable leaves out lambda and method-handle plumbing as StackWalker does, and starts up much faster.
        for (StackTraceElement element : new Throwable().getStackTrace()) {
            if (!isSkipped(element)) {
                String file = element.getFileName();
                JavaFrame frame = new JavaFrame(
                        element.getClassName(),
                        element.getMethodName(),
                        file == null ? "" : file,
                        element.getLineNumber());
                if (!frame.isBridge()) {
                    frames.add(frame);
                }
            }
        }
        return frames;
    }

    private boolean isSkipped(StackTraceElement element) {
        String type = element.getClassName();
        for (String prefix : skipped) {
            if (type.startsWith(prefix)) {
                return true;
            }
        }
        return type.contains("$Proxy") || type.contains("$$Lambda");
    }
}
