package io.gpupass.naming.labels;

import java.util.HashSet;
import java.util.Set;

/**
 * What is known of the labels that differ only in their numbers, such as {@code Frame 17} and {@code Frame 18}. Only
 * the submitting thread changes it.
 *
 * <p>A number that keeps changing is folded for good: it is shown as {@code #}, and all its values share one label.
 */
final class Family {
    /** A number is folded once this many frames have brought a new value since its first value last ran. */
    private static final int CHANGES_TO_FOLD = 32;

    /** It is folded after fewer frames if the labels have taken many names, so that they do not take them all. */
    private static final int CHANGES_WITH_MANY_NAMES = 8;

    private static final int MANY_NAMES = 1024;

    /** After this many frames with a new value it is folded even if its first value keeps coming back. */
    private static final int MAX_CHANGES = 256;

    /** How the program uses a region with such a label that outlives its frame. */
    enum Lifetime {
        UNKNOWN,
        /** The region takes the place of a better name, so it is taken to be left open if it grows old. */
        SUSPECT,
        LEFT_OPEN,
        /** The program has closed such a region in a later frame, so it is meant to last. */
        LASTING
    }

    /** The values that one of the numbers has had. */
    private static final class SeenValues {
        final Set<String> seen = new HashSet<>();
        String first = "";
        int changes;
        int changesSinceFirst;
        long lastChangeFrame = -1;
    }

    volatile Lifetime lifetime = Lifetime.UNKNOWN;

    /** The mask of the numbers that are folded. */
    volatile int folded;

    /** How many names have been taken under these labels since a number was last folded. */
    int names;

    private final SeenValues[] numbers;

    Family(int count) {
        numbers = new SeenValues[count];
        for (int i = 0; i < count; i++) {
            numbers[i] = new SeenValues();
        }
    }

    /** Notes that one of the labels runs in the frame. Returns true if that has folded a number. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the submitting thread writes.
    boolean run(Label label, long frame) {
        if (label.hasRun && !label.hasFirstValue) {
            return false;
        }
        int before = folded;
        for (int i = 0; i < numbers.length; i++) {
            SeenValues number = numbers[i];
            String value = label.numbers.get(i);
            if (number.first.isEmpty() || value.equals(number.first)) {
                number.first = value;
                number.changesSinceFirst = 0;
                label.hasFirstValue = true;
            } else if (!label.hasRun && (before & 1 << i) == 0 && keepsChanging(number, value, frame)) {
                folded |= 1 << i;
                number.seen.clear();
            }
        }
        if (!label.hasRun) {
            label.hasRun = true;
        }
        return folded != before;
    }

    private boolean keepsChanging(SeenValues number, String value, long frame) {
        if (number.seen.add(value) && frame != number.lastChangeFrame) {
            number.lastChangeFrame = frame;
            number.changes++;
            number.changesSinceFirst++;
        }
        return number.changes >= MAX_CHANGES
                || number.changesSinceFirst >= (names >= MANY_NAMES ? CHANGES_WITH_MANY_NAMES : CHANGES_TO_FOLD);
    }
}
