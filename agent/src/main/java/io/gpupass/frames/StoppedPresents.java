package io.gpupass.frames;

/**
 * Notices that a program draws on without presenting, as behind a minimised window. A frame that merely stutters is
 * late too, but it does not go on to do the work of many frames.
 *
 * <p>Work is counted in whatever the API has many of: passes in Vulkan, and draws in OpenGL.
 */
final class StoppedPresents {
    /** Presents have stopped when the work of {@link #FRAMES} frames has come later than this after the last. */
    private static final long LATE_NS = 250_000_000L;

    private static final int FRAMES = 8;

    private final StatusNotes.Note note;
    private long presentNanos;
    private long work;
    private long lateWork;

    /** The work of the last frame that had any, or zero before the first. */
    private long usualWork;

    private boolean stopped;
    private boolean stoppedBefore;

    StoppedPresents(StatusNotes notes) {
        note = notes.newNote(
                "Presents have stopped while the program draws on, as behind a minimised window. Until they resume,"
                        + " its passes are counted and set aside. frame=Class.method times work without presents.",
                false);
    }

    boolean areStopped() {
        return stopped;
    }

    long usualWork() {
        return usualWork;
    }

    /** Returns true if this work shows that they have stopped. */
    boolean worked(long amount, long nowNanos) {
        work += amount;
        lateWork += nowNanos - presentNanos >= LATE_NS ? amount : 0;
        if (stopped || usualWork == 0 || lateWork < FRAMES * usualWork) {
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
        presentNanos = nowNanos;
        lateWork = 0;
        return resumes;
    }
}
