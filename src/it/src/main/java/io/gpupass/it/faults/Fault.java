package io.gpupass.it.faults;

import java.util.concurrent.locks.LockSupport;

/** What can be planted, and how a program with that fault runs. Each prints the line of its fault as {@code line}. */
public enum Fault {
    NONE(45, 50),
    PASS(95, 0),
    DRAW(95, 0),
    JAVA(60, 0),
    DRAWS(160, 0),
    STALL(90, 0),
    UPLOAD(60, 0),
    STUTTER(68, 15),
    SHADERS(68, 15),
    LEAK(650, 2);

    /**
     * A heavy shader has this many rounds. Even on a fast machine its frames are then long enough for the render thread's
     * samples, and weigh more than stray stutters.
     */
    static final int HEAVY_ROUNDS = 450;

    final int frames;
    private final long sleepMs;

    Fault(int frames, long sleepMs) {
        this.frames = frames;
        this.sleepMs = sleepMs;
    }

    /** Returns true in the few frames in which a stutter is due. */
    static boolean strikes(int frame) {
        return frame >= 40 && frame % 8 == 0;
    }

    /** A frame limiter. A program with a steady cost has missed its pace, and does not sleep. */
    void limit() {
        LockSupport.parkNanos(sleepMs * 1_000_000);
    }
}
