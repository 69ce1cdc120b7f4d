package io.gpupass.naming.sites;

import java.util.Arrays;

/** Counts keys within one recording, and is emptied in constant time. */
public final class KeyCounter {
    private long[] keys = new long[16];
    private int[] counts = new int[16];
    private int[] epochs = new int[16];
    private int epoch = 1;
    private int size;

    public void clear() {
        size = 0;
        if (++epoch == Integer.MAX_VALUE) {
            Arrays.fill(epochs, 0);
            epoch = 1;
        }
    }

    public int get(long key) {
        int at = slot(key);
        return epochs[at] == epoch ? counts[at] : 0;
    }

    /** Adds to the count of a key, and returns the count that it had before. */
    public int add(long key, int amount) {
        int at = slot(key);
        if (epochs[at] != epoch) {
            if (2 * ++size > keys.length) {
                grow();
                at = slot(key);
            }
            keys[at] = key;
            counts[at] = 0;
            epochs[at] = epoch;
        }
        counts[at] += amount;
        return counts[at] - amount;
    }

    private int slot(long key) {
        int mask = keys.length - 1;
        int at = (int) ((key * 0x9E3779B97F4A7C15L) >>> 32) & mask;
        while (epochs[at] == epoch && keys[at] != key) {
            at = (at + 1) & mask;
        }
        return at;
    }

    private void grow() {
        long[] oldKeys = keys;
        int[] oldCounts = counts;
        int[] oldEpochs = epochs;
        keys = new long[2 * oldKeys.length];
        counts = new int[keys.length];
        epochs = new int[keys.length];
        for (int i = 0; i < oldKeys.length; i++) {
            if (oldEpochs[i] == epoch) {
                int at = slot(oldKeys[i]);
                keys[at] = oldKeys[i];
                counts[at] = oldCounts[i];
                epochs[at] = epoch;
            }
        }
    }
}
