package io.gpupass.timing.hitch;

import io.gpupass.stacks.JavaFrame;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Keeps stacks of the render thread from late frames until those are judged, and finds where the time went. */
public final class StackSamples {
    static final int MAX_SAMPLES = 64;
    static final int MAX_STACK_FRAMES = 32;

    /** The stack is innermost frame first. It stands for the {@code weightNs} before it was taken. */
    private record Taken(long nanos, long weightNs, List<JavaFrame> stack) {
        JavaFrame fromRoot(int depth) {
            return stack.get(stack.size() - 1 - depth);
        }
    }

    private final Deque<Taken> samples = new ArrayDeque<>();

    public void add(long nanos, long weightNs, List<JavaFrame> stack) {
        if (samples.size() == MAX_SAMPLES) {
            samples.remove();
        }
        samples.add(new Taken(nanos, weightNs, stack));
    }

    public void forgetUntil(long nanos) {
        while (!samples.isEmpty() && samples.element().nanos - nanos <= 0) {
            samples.remove();
        }
    }

    /**
     * Returns the deepest chain of calls in which the thread spent most of this time, innermost first. If a method
     * spreads its time over several others, the chain thus ends at that method.
     */
    List<String> between(long fromNanos, long toNanos) {
        List<Taken> left = new ArrayList<>(samples);
        left.removeIf(sample -> sample.nanos - fromNanos < 0 || sample.nanos - toNanos > 0);
        long halfNs = weight(left) / 2;
        Deque<String> chain = new ArrayDeque<>();
        for (int next = 0; !left.isEmpty(); next++) {
            int depth = next;
            left.removeIf(sample -> sample.stack.size() <= depth);
            left = heaviest(left, depth, frame -> frame.className() + "." + frame.method());
            if (weight(left) <= halfNs) {
                break;
            }
            chain.push(heaviest(left, depth, JavaFrame::location)
                    .get(0)
                    .fromRoot(depth)
                    .location());
        }
        return chain.stream().limit(MAX_STACK_FRAMES).toList();
    }

    /** Groups the samples by their frame at this depth, and returns the group that stands for most time. */
    private static List<Taken> heaviest(List<Taken> samples, int depth, Function<JavaFrame, String> key) {
        Map<String, List<Taken>> groups = new HashMap<>();
        for (Taken sample : samples) {
            groups.computeIfAbsent(key.apply(sample.fromRoot(depth)), unused -> new ArrayList<>())
                    .add(sample);
        }
        List<Taken> most = new ArrayList<>();
        for (List<Taken> group : groups.values()) {
            most = weight(group) > weight(most) ? group : most;
        }
        return most;
    }

    private static long weight(List<Taken> samples) {
        return samples.stream().mapToLong(Taken::weightNs).sum();
    }
}
