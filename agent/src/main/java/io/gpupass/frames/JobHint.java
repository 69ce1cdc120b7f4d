package io.gpupass.frames;

import java.util.BitSet;

/** Suggests {@code frame=} when submits are frames and take turns, since each is then only a step of some job. */
final class JobHint {
    private static final int RETURNS_TO_SUGGEST = 8;
    private static final int EXPECTED_NAMES = 4096;

    private final StatusNotes.Note note;
    private final BitSet seen = new BitSet(EXPECTED_NAMES);
    private int previous;
    private int returns;

    JobHint(StatusNotes notes) {
        note = notes.newNote(
                "Each submit is a frame, and their passes differ, so the figures are for an average submit. For those"
                        + " of a whole job, set frame=Class.method to the method that does one job.",
                false);
    }

    /** The name is that of the submit's first pass, and negative if it has none. */
    void submitEndedFrame(int name) {
        if (name >= 0) {
            if (name != previous && seen.get(name) && ++returns == RETURNS_TO_SUGGEST) {
                note.set(true);
            }
            seen.set(name);
            previous = name;
        }
    }
}
