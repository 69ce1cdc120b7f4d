package io.gpupass.analysis;

import java.util.PriorityQueue;

/**
 * Frames a second, by the wall clock. A low is the rate over the slowest 1% or 0.1% of the frames, and over one frame
 * at least. It leaves out waits for input. Each is 0 if its frames took no time.
 */
public record FrameRate(double fps, double low1PercentFps, double low01PercentFps) {
    /** The two lows cover the slowest one in this many frames. */
    public static final int LOW = 100;

    public static final int LOWER = 1000;

    /** Keeps only the slowest hundredth of the frame times, which is all that the lows need. */
    public static final class Counter {
        private final PriorityQueue<Long> slowestNs = new PriorityQueue<>();
        private final long capacity;
        private long frames;
        private long totalNs;

        public Counter(long maxFrames) {
            capacity = oneIn(LOW, maxFrames);
        }

        public void add(long wallNs, long feltNs) {
            frames++;
            totalNs += wallNs;
            slowestNs.add(feltNs);
            if (slowestNs.size() > capacity) {
                slowestNs.remove();
            }
        }

        public FrameRate rate() {
            return new FrameRate(perSecond(frames, totalNs), low(oneIn(LOW, frames)), low(oneIn(LOWER, frames)));
        }

        private double low(long count) {
            long ns = slowestNs.stream()
                    .mapToLong(Long::longValue)
                    .sorted()
                    .skip(Math.max(0, slowestNs.size() - count))
                    .sum();
            return perSecond(count, ns);
        }

        private static long oneIn(int every, long frames) {
            return (frames + every - 1) / every;
        }

        private static double perSecond(long frames, long ns) {
            return ns > 0 ? 1e9 * frames / ns : 0;
        }
    }
}
