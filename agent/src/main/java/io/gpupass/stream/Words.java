package io.gpupass.stream;

/** A place in one of the stream's arrays, at which values are either written or read. */
final class Words {
    long[] array = {};
    int at;

    private final boolean writes;

    Words(boolean writes) {
        this.writes = writes;
    }

    /** Writes the value and returns it, or else returns the one that was written here. */
    long pass(long value) {
        if (writes) {
            array[at] = value;
        }
        return array[at++];
    }

    /** Does the same for this many values. A reader gets another array if its own is too short. */
    long[] pass(long[] values, int count) {
        long[] own = values.length < count ? new long[count] : values;
        if (writes) {
            System.arraycopy(own, 0, array, at, count);
        } else {
            System.arraycopy(array, at, own, 0, count);
        }
        at += count;
        return own;
    }
}
