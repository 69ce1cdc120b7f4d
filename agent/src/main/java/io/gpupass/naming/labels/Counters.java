package io.gpupass.naming.labels;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Watches labels that differ only in their numbers, and finds the numbers that keep changing, as in {@code Frame 17}.
 *
 * <p>Such a number is folded in two steps. At first it is only shown as {@code #}, and each value keeps its ids. That
 * is undone if an old value comes back, as {@code layer 0} does after {@code layer 95}. Later the fold is settled: from
 * then on all values share one label, and cost nothing more. Only the submitting thread changes this object.
 */
final class Counters {
    /** A number is shown as {@code #} once this many frames have brought a new value, and no old one has come back. */
    private static final int CHANGES_TO_FOLD = 32;

    private static final int CHANGES_TO_SETTLE = 256;

    /** With many passes under the label, the fold is settled early, before it has used up the names. */
    private static final int NAMES_TO_SETTLE = 1024;

    private static final int NAMES_TO_SETTLE_DESPITE_COMEBACKS = 3072;

    /** Frames in flight and other queues may still use a value until there have been this many newer ones. */
    private static final int RECENT_CHANGES = 8;

    /** What has been seen of one of the label's numbers. */
    private static final class Position {
        /** For each value, what {@link #changes} was when it first appeared. */
        Map<String, Integer> firstSeen = new HashMap<>();

        /** How many frames have brought a new value. */
        int changes;

        long lastChangeFrame = -1;
        boolean comesBack;
    }

    final Leak leak = new Leak();

    private final Position[] positions;
    private volatile int shownMask;
    private volatile int settledMask;

    /** How many names have been taken under these labels since a fold was last settled. */
    private int names;

    private int version = 1;

    Counters(int numbers) {
        positions = new Position[numbers];
        for (int i = 0; i < numbers; i++) {
            positions[i] = new Position();
        }
    }

    /** Selects the numbers that reports show as {@code #}. */
    int shownMask() {
        return shownMask;
    }

    /** Selects the numbers that no longer tell labels apart. */
    int settledMask() {
        return settledMask;
    }

    /** Changes with each new value and name. Until then, a label that runs again has nothing new to show. */
    int version() {
        return version;
    }

    void countName() {
        names++;
        version++;
    }

    /** Returns the count of names, and starts a new one. */
    int takeNameCount() {
        int taken = names;
        names = 0;
        return taken;
    }

    /** Notes that a label with these numbers runs in the frame, and brings the two masks up to date. */
    void run(List<String> numbers, long frame) {
        int settled = settledMask;
        int shown = 0;
        for (int i = 0; i < positions.length; i++) {
            Position position = positions[i];
            if ((settled & 1 << i) == 0) {
                see(position, numbers.get(i), frame);
                if (isBeyondDoubt(position)) {
                    settled |= 1 << i;
                    position.firstSeen = Map.of();
                }
            }
            shown |= position.changes >= CHANGES_TO_FOLD && !position.comesBack ? 1 << i : 0;
        }
        if ((shown | settled) != shownMask || settled != settledMask) {
            shownMask = shown | settled;
            settledMask = settled;
        }
    }

    private void see(Position position, String value, long frame) {
        Integer first = position.firstSeen.get(value);
        if (first != null) {
            position.comesBack |= position.changes - first > RECENT_CHANGES;
            return;
        }
        position.changes += frame == position.lastChangeFrame ? 0 : 1;
        position.lastChangeFrame = frame;
        version++;
        position.firstSeen.put(value, position.changes);
    }

    private boolean isBeyondDoubt(Position position) {
        int tooManyNames = position.comesBack ? NAMES_TO_SETTLE_DESPITE_COMEBACKS : NAMES_TO_SETTLE;
        return position.changes >= CHANGES_TO_SETTLE || (position.changes >= RECENT_CHANGES && names >= tooManyNames);
    }
}
