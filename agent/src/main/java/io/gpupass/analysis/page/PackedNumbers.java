package io.gpupass.analysis.page;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Collection;

/** Lists of numbers, packed as frames.js reads them. */
final class PackedNumbers extends ByteArrayOutputStream {
    private static final int MAX_NUMBER_BYTES = 9;

    /**
     * Adds up to 31 numbers. A mask comes first, with a bit for each number that differs from the one before it, and
     * only those are written. So a pass that nothing overlaps has its time once, and a run of zeros takes one byte.
     * A reader that goes past the end gets the last number again.
     */
    void addList(long... values) {
        long mask = 0;
        for (int i = 0; i < values.length; i++) {
            mask |= values[i] != (i == 0 ? 0 : values[i - 1]) ? 1L << i : 0;
        }
        add(mask);
        for (; mask != 0; mask &= mask - 1) {
            add(values[Long.numberOfTrailingZeros(mask)]);
        }
    }

    /** Adds the length of some lists and then the lists, so that a reader can skip them. */
    void addBlock(Collection<long[]> lists) {
        PackedNumbers block = new PackedNumbers();
        lists.forEach(block::addList);
        add(block.count);
        write(block.buf, 0, block.count);
    }

    /** Adds a number with seven bits a byte, lowest first. A negative number is written as zero. */
    void add(long value) {
        if (count + MAX_NUMBER_BYTES > buf.length) {
            buf = Arrays.copyOf(buf, 2 * buf.length);
        }
        long rest = Math.max(0, value);
        for (; rest >= 0x80; rest >>= 7) {
            buf[count++] = (byte) (rest | 0x80);
        }
        buf[count++] = (byte) rest;
    }
}
