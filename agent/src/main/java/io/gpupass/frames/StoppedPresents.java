package io.gpupass.frames;

/**
 * Notices that a program draws on without presenting, as behind a minimised window. A frame that merely stutters is
 * late too, but it does not go on to do a frame's work again and again.
 *
 * <p>Work is counted in whatever the API has many of: passes in Vulkan, and draws in OpenGL.
 */
final class StoppedPresents {
    /** Presents have stopped when a frame's work has come {@link #FRAMES} times, later than this after the last. */
    private static final long LATE_NS = 250_000_000L;

    private static final int FRAMES = 8;

    /** A burst counts once, so that the first frame of a level is not taken for many frames of its menu. */
    private static final long MIN_FRAME_NS = 5_000_000L;

    /** The work of the last frame that had any, or zero before the first. */
    long usualWork;

    boolean stopped;

    private final StatusNotes.Note note;
    private long work;
    private int lateFrames;

    /** Another late frame is counted once both this instant and this much work are reached. */
    private long dueNanos;

    private long dueWork;

    private boolean stoppedBefore;

    StoppedPresents(StatusNotes notes) {
        note = notes.newNote(
                "Presents have stopped while the program draws on, as behind a minimised window or while it loads."
                        + " Until they resume, its passes are counted and set aside. frame=Class.method times work without presents.",
                false);
    }

    /** What comes next has nothing to do with the frames so far. */
    void forget() {
        usualWork = 0;
        work = 0;
        stopped = false;
        note.set(false);
    }

    /** Returns true if this work shows that they have stopped. */
    boolean worked(long amount, long nowNanos) {
        work += amount;
        if (stopped || usualWork == 0 || nowNanos - dueNanos < 0 || work < dueWork) {
            return false;
        }
        dueNanos = nowNanos + MIN_FRAME_NS;
        dueWork = work + usualWork;
        if (++lateFrames < FRAMES) {
            return false;
        }
        stopped = true;
        note.set(true);
        return true;
    }

    /** Notes a present to any swapchain. Returns true if it is the first since they stopped. */
    boolean presented(boolean endsFrame, long nowNanos) {
        boolean resumes = stopped;
        if ((endsFrame || resumes) && work > 0) {
            // If they seem to stop twice in a row, it is the frames that have grown.
            usualWork = resumes && !stoppedBefore ? usualWork : work;
            stoppedBefore = resumes;
            work = 0;
        }
        if (resumes) {
            stopped = false;
            note.set(false);
        }
        dueNanos = nowNanos + LATE_NS;
        dueWork = work + usualWork;
        lateFrames = 0;
        return resumes;
    }
}
