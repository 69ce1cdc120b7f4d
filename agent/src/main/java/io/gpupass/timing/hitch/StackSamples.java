package io.gpupass.timing.hitch;

import io.gpupass.model.HostTimes;
import io.gpupass.model.Pause;
import io.gpupass.stacks.JavaFrame;
import io.gpupass.stacks.SiteDepths;
import io.gpupass.timing.cpu.Activity;
import io.gpupass.timing.cpu.CpuShare;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Keeps the render thread's samples until their frames are judged, and finds where a frame's time went. */
public final class StackSamples {
    static final int MAX_SAMPLES = 4_096;
    static final int MAX_STACK_FRAMES = 32;

    /** One sample, or several in a row that found the thread in the same wait. */
    private record Taken(long firstNanos, long lastNanos, CpuShare share) {}

    private final Deque<Taken> samples = new ArrayDeque<>();

    /** Adds a sample of the frame that began at {@code frameNanos}. A wait takes no more room the longer it lasts. */
    public void add(long frameNanos, long nanos, CpuShare share) {
        Taken last = samples.peekLast();
        Activity activity = share.activity();
        if (last != null
                && last.firstNanos - frameNanos > 0
                && last.share.activity().key() == activity.key()
                && (activity.isJavaWait() || activity.isEventWait())) {
            samples.removeLast();
            samples.add(new Taken(last.firstNanos, nanos, last.share.plus(share)));
            return;
        }
        if (samples.size() == MAX_SAMPLES) {
            samples.remove();
        }
        samples.add(new Taken(nanos, nanos, share));
    }

    public void forgetUntil(long nanos) {
        while (!samples.isEmpty() && samples.element().lastNanos - nanos <= 0) {
            samples.remove();
        }
    }

    /** Returns the samples from this time. */
    public List<CpuShare> between(long fromNanos, long toNanos) {
        return between(fromNanos, toNanos, activity -> true);
    }

    /** Does the same for a time in a frame, without the samples of its pause. */
    public List<CpuShare> awakeBetween(HostTimes frame, long fromNanos, long toNanos) {
        return between(fromNanos, toNanos, pausing(frame).negate());
    }

    private List<CpuShare> between(long fromNanos, long toNanos, Predicate<Activity> wanted) {
        return taken(fromNanos, toNanos).stream()
                .map(Taken::share)
                .filter(share -> wanted.test(share.activity()))
                .toList();
    }

    /** Returns null if the thread did not wait for input in this frame. */
    public @Nullable Pause pause(long number, HostTimes frame) {
        long ns = pausedNs(frame);
        if (ns <= Pause.LONG_NS) {
            return ns == 0 ? null : new Pause(number, ns, List.of());
        }
        return new Pause(number, ns, commonStack(between(frame.startNanos(), frame.endNanos(), pausing(frame))));
    }

    private List<Taken> taken(long fromNanos, long toNanos) {
        return samples.stream()
                .takeWhile(sample -> sample.firstNanos - toNanos <= 0)
                .filter(sample -> sample.lastNanos - fromNanos > 0)
                .toList();
    }

    /** Returns which of a frame's activities are a pause: waits for events, and waits in Java if those are long. */
    private Predicate<Activity> pausing(HostTimes frame) {
        return longestNs(frame, Activity::isJavaWait) > Pause.LONG_NS
                ? activity -> activity.isEventWait() || activity.isJavaWait()
                : Activity::isEventWait;
    }

    /** Returns for how much of a frame the thread may have waited for input. What is left is surely its own time. */
    public long pausedNs(HostTimes frame) {
        long unexplainedNs = Math.max(0, frame.wallNs() - frame.blockedNs() - frame.pipelineNs());
        return samples.isEmpty() ? 0 : Math.min(longestNs(frame, pausing(frame)), unexplainedNs);
    }

    /** Returns the longest time that these activities can have taken: from the sample before each to the one after. */
    private long longestNs(HostTimes frame, Predicate<Activity> wanted) {
        long totalNs = 0;
        long lastNanos = frame.startNanos();
        boolean lastCounts = false;
        for (Taken sample : taken(frame.startNanos(), frame.endNanos())) {
            boolean counts = wanted.test(sample.share.activity());
            totalNs += counts ? sample.lastNanos - lastNanos : lastCounts ? sample.firstNanos - lastNanos : 0;
            lastNanos = sample.lastNanos;
            lastCounts = counts;
        }
        return totalNs + (lastCounts ? frame.endNanos() - lastNanos : 0);
    }

    /**
     * Returns the deepest chain of calls in which the thread spent most of the samples' time, innermost first. If a
     * method spreads its time over several others, the chain thus ends at that method.
     */
    public static List<String> commonStack(List<CpuShare> shares) {
        List<CpuShare> left = shares;
        long halfNs = weight(left) / 2;
        Deque<String> chain = new ArrayDeque<>();
        for (int next = 0; ; next++) {
            int depth = next;
            left = heaviest(left, depth, frame -> frame.className() + "." + frame.method());
            if (weight(left) <= halfNs) {
                return chain.stream().limit(MAX_STACK_FRAMES).toList();
            }
            chain.push(fromRoot(heaviest(left, depth, JavaFrame::location).get(0), depth)
                    .location());
        }
    }

    /** Groups the samples by their frame at this depth, and returns the group that stands for most time. */
    private static List<CpuShare> heaviest(List<CpuShare> shares, int depth, Function<JavaFrame, String> key) {
        List<CpuShare> deep = new ArrayList<>(shares);
        deep.removeIf(share -> share.activity().stack().frames().size() <= depth);
        return SiteDepths.groups(deep, share -> key.apply(fromRoot(share, depth))).stream()
                .max(Comparator.comparingLong(StackSamples::weight))
                .orElse(List.of());
    }

    private static JavaFrame fromRoot(CpuShare share, int depth) {
        List<JavaFrame> frames = share.activity().stack().frames();
        return frames.get(frames.size() - 1 - depth);
    }

    public static long weight(List<CpuShare> shares) {
        return shares.stream().mapToLong(CpuShare::ns).sum();
    }
}
