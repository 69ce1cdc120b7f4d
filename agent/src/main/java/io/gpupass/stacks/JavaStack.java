package io.gpupass.stacks;

import io.gpupass.support.LongMap;
import java.util.List;
import java.util.stream.Collectors;

/** The program's own frames of one stack, innermost first and with their line numbers. Compare stacks by their keys. */
public final class JavaStack {
    private final List<JavaFrame> frames;
    private final long keyWithLines;
    private final long keyWithoutLines;

    public JavaStack(List<JavaFrame> frames) {
        this.frames = List.copyOf(frames);
        keyWithLines = keyOfInner(frames.size(), true);
        keyWithoutLines = keyOfInner(frames.size(), false);
    }

    public List<JavaFrame> frames() {
        return frames;
    }

    /** Returns the stack as a recording holds it, with a line for each frame that {@link JavaFrame#ofRecorded} reads. */
    public String recorded() {
        return frames.stream().map(JavaFrame::recorded).collect(Collectors.joining("\n"));
    }

    /** Returns a hash that is equal for stacks with the same methods, and the same lines if {@code withLines}. */
    public long key(boolean withLines) {
        return withLines ? keyWithLines : keyWithoutLines;
    }

    /** Returns the same for the innermost {@code depth} frames alone. */
    public long keyOfInner(int depth, boolean withLines) {
        long key = depth;
        for (JavaFrame frame : frames.subList(0, Math.min(depth, frames.size()))) {
            key = LongMap.mix(
                    LongMap.mix(LongMap.mix(key, frame.className()), frame.method()), withLines ? frame.line() : 0);
        }
        return key;
    }

    /** Returns how many frames, from the outermost, have the same methods in both stacks, and lines if {@code withLines}. */
    public int sharedCallers(JavaStack other, boolean withLines) {
        int shared = 0;
        while (shared < Math.min(frames.size(), other.frames.size())) {
            JavaFrame own = frames.get(frames.size() - 1 - shared);
            JavaFrame theirs = other.frames.get(other.frames.size() - 1 - shared);
            if (!own.className().equals(theirs.className())
                    || !own.method().equals(theirs.method())
                    || (withLines && own.line() != theirs.line())) {
                break;
            }
            shared++;
        }
        return shared;
    }
}
