package io.gpupass.opengl;

/**
 * Picks the calls of a frame that are worth timing, because a driver may wait for the display in them: the first work,
 * the first work in the window, and the first questions. Only the thread on which the context is current enters it.
 */
final class GlWaits {
    /** A call that has taken this long has waited for something. */
    static final long MIN_WAIT_NS = 200_000L;

    /** A program that checks for errors after every call would otherwise pay for thousands of readings of the clock. */
    private static final int MAX_QUESTIONS = 64;

    // The latest frames that have had any work, work in the window, and a question.
    private long workSerial;
    private long windowSerial;
    private long serial;

    private int questions;

    /** The number of the question that waited last, in its frame, and that frame. */
    private int slowQuestion;

    private long slowSerial;

    boolean isFirstWork(boolean inWindow, long frameSerial) {
        boolean first = frameSerial != (inWindow ? windowSerial : workSerial);
        workSerial = frameSerial;
        windowSerial = inWindow ? frameSerial : windowSerial;
        return first;
    }

    /** Counts a question, and returns true if it is to be timed. */
    boolean timesQuestion(long frameSerial) {
        questions = frameSerial == serial ? questions : 0;
        serial = frameSerial;
        return questions < MAX_QUESTIONS && ++questions > 0;
    }

    /** True if the question that was just counted waited in the frame before, so that a piece should end before it. */
    boolean expectsWait() {
        return questions == slowQuestion && serial == slowSerial + 1;
    }

    void questionWaited() {
        slowQuestion = questions;
        slowSerial = serial;
    }
}
