package io.gpupass.model;

/**
 * The time between two timestamps inside a pass.
 *
 * @param node the id of the {@link DrawNode} that all draws between the two have in common
 * @param startNs counts from the same origin as the pass's start
 * @param turn the frame of a sweep that took the sample, as {@link #turn(int, int, int)} packs it
 */
public record DrawSample(int node, long startNs, long durationNs, long turn, DrawCounts counts) {
    /** This is the turn of draws that are measured in every frame, outside any sweep. No turn is zero. */
    public static final long EVERY_FRAME = turn(0, 0, 1);

    public static final int MAX_SWEEP_FRAMES = 0xFFFF;

    /** Packs the number of a sweep, the frames of it that came before, and its length in frames into one word. */
    public static long turn(int sweep, int position, int frames) {
        return (long) sweep << Integer.SIZE | (long) position << Short.SIZE | frames;
    }

    public boolean isOfSweep() {
        return turn != EVERY_FRAME;
    }

    public int sweep() {
        return (int) (turn >>> Integer.SIZE);
    }

    public int position() {
        return (int) turn >>> Short.SIZE;
    }

    /** These draws are measured in one of this many frames, so the sample stands for that many. */
    public int weight() {
        return (int) turn & MAX_SWEEP_FRAMES;
    }
}
