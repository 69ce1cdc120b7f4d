package io.gpupass.analysis.compare;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * A time in each of the frames in which something ran. Neighbouring frames are not independent, because they share a
 * clock speed and a load, so the statistics take the mean of a stretch of frames as one sample.
 *
 * <p>Memory is bounded: frames are added up in buckets, and neighbouring buckets are merged when they run out.
 */
final class FrameSeries {
    static final int STRETCHES = 10;

    private static final int FIRST_BUCKETS = 16;
    private static final int MAX_BUCKETS = 1_024;

    // The number of frames, and the places of the first and the last of them in the run.
    long frames;
    long first;
    long last;

    private long[] timesNs = new long[FIRST_BUCKETS];

    /** For each bucket, how many frames of the run went by, including those in which this did not run. */
    private long[] elapsed = new long[FIRST_BUCKETS];

    private long framesInBucket = 1;

    /** @param place how many frames of the run came before this one */
    void add(long place, long timeNs) {
        if (frames == 0) {
            first = place;
            last = place - 1;
        }
        if (frames == framesInBucket * timesNs.length) {
            makeRoom();
        }
        int bucket = (int) (frames++ / framesInBucket);
        timesNs[bucket] += timeNs;
        elapsed[bucket] += place - last;
        last = place;
    }

    private void makeRoom() {
        if (timesNs.length < MAX_BUCKETS) {
            timesNs = Arrays.copyOf(timesNs, 2 * timesNs.length);
            elapsed = Arrays.copyOf(elapsed, 2 * elapsed.length);
        } else {
            timesNs = merged(timesNs);
            elapsed = merged(elapsed);
            framesInBucket *= 2;
        }
    }

    private static long[] merged(long[] buckets) {
        long[] pairs = new long[buckets.length];
        for (int i = 0; i < buckets.length; i++) {
            pairs[i / 2] += buckets[i];
        }
        return pairs;
    }

    /** Returns true if there is a frame for each stretch. */
    boolean fillsStretches() {
        return frames >= STRETCHES;
    }

    double totalMs() {
        return Arrays.stream(timesNs).sum() / 1e6;
    }

    /**
     * Returns the milliseconds a frame of each stretch. A pass that runs in every fourth frame counts for a quarter of
     * its time. A long absence, as in a menu, lowers one stretch only, and the statistics leave that one out.
     *
     * <p>It covers the part between two fractions of the series, and has no stretches if that is too short.
     */
    double[] stretchesMs(double from, double to) {
        return stretches(from, to, bucket -> timesNs[bucket] / 1e6);
    }

    /** Returns, for each stretch, the fraction of the run's frames in which this ran. */
    double[] frequencies() {
        return stretches(0, 1, bucket -> (double) Math.min(framesInBucket, frames - bucket * framesInBucket));
    }

    private double[] stretches(double from, double to, IntToDoubleFunction value) {
        long used = (frames + framesInBucket - 1) / framesInBucket;
        int start = (int) Math.round(from * (double) used);
        int count = (int) Math.round(to * (double) used) - start;
        if (count < STRETCHES) {
            return new double[0];
        }
        double[] sums = new double[STRETCHES];
        long[] lengths = new long[STRETCHES];
        for (int i = 0; i < count; i++) {
            sums[i * STRETCHES / count] += value.applyAsDouble(start + i);
            lengths[i * STRETCHES / count] += elapsed[start + i];
        }
        Arrays.setAll(sums, stretch -> sums[stretch] / (double) lengths[stretch]);
        return sums;
    }
}
