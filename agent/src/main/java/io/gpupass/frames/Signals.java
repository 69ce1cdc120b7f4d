package io.gpupass.frames;

/**
 * Remembers which submits signalled the latest semaphores, so that a present can be traced to the work that it shows.
 * For each batch of a submit, the wing names the semaphores that it waits for, and then those that it signals.
 */
public final class Signals {
    public static final long NONE = -1;
    private static final int MAX_KEPT = 64;

    private final Frames frames;
    private final long[] semaphores = new long[MAX_KEPT];
    private final long[] values = new long[MAX_KEPT];
    private final long[] threadIds = new long[MAX_KEPT];

    /** The sequence number of the latest submit with passes, when the signal was submitted. */
    private final long[] own = new long[MAX_KEPT];

    /** The latest submit of another thread that it waits for, directly or through other submits of its own thread. */
    private final long[] upstream = new long[MAX_KEPT];

    private int newest;
    private long awaited = NONE;

    Signals(Frames frames) {
        this.frames = frames;
    }

    /** The value is zero for a binary semaphore. */
    public void waitsFor(long semaphore, long value) {
        awaited = Math.max(awaited, sourceOf(semaphore, value));
    }

    public void signals(long semaphore, long value) {
        newest = (newest + 1) & (MAX_KEPT - 1);
        semaphores[newest] = semaphore;
        values[newest] = value;
        threadIds[newest] = Thread.currentThread().getId();
        own[newest] = frames.sequence;
        upstream[newest] = awaited;
    }

    /** Call after the last batch of a submit. */
    public void endSubmit() {
        awaited = NONE;
    }

    /** Returns the latest submit of another thread that leads to this binary semaphore, or {@link #NONE}. */
    public long shownBy(long semaphore) {
        return semaphore == 0 ? NONE : sourceOf(semaphore, 0);
    }

    /** A binary semaphore was signalled last, and a timeline by the first submit that reaches the value. */
    private long sourceOf(long semaphore, long value) {
        long source = NONE;
        for (int age = 0; age < MAX_KEPT; age++) {
            int at = (newest - age) & (MAX_KEPT - 1);
            if (semaphores[at] == semaphore && values[at] >= value) {
                source = threadIds[at] == Thread.currentThread().getId() ? upstream[at] : own[at];
            }
            if (semaphores[at] == semaphore && values[at] <= value) {
                break;
            }
        }
        return source;
    }
}
