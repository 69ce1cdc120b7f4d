package io.gpupass.support;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;

/** Reads the host's UTF-8. A text ends at its length, if that is not negative, or at a zero. Address 0 reads as empty. */
@FunctionalInterface
public interface NativeText {
    /** The length of a text that only a zero ends. */
    long TO_ZERO = -1;

    /** A longer text is taken to end here. */
    int MAX_BYTES = 1 << 16;

    byte byteAt(long address);

    /** Returns a number that identifies the text, and allocates nothing. */
    default long hash(long address) {
        return hash(address, TO_ZERO, Numbers.NONE);
    }

    /** Returns a hash that is the same for texts which differ only in the {@link Numbers} that the mask selects. */
    default long hash(long address, long length, int mask) {
        int end = limit(address, length);
        long hash = Numbers.EMPTY_HASH;
        int left = mask;
        boolean inNumber = false;
        for (int i = 0; i < end; i++) {
            int character = byteAt(address + i) & 0xFF;
            if (character == 0) {
                break;
            }
            boolean afterNumber = inNumber;
            inNumber =
                    left != 0 && Numbers.isInNumber(afterNumber, character, i + 1 < end ? byteAt(address + i + 1) : 0);
            left >>>= afterNumber && !inNumber ? 1 : 0;
            if (!inNumber || (left & 1) == 0) {
                hash = Numbers.hashNext(hash, character);
            } else if (!afterNumber) {
                hash = Numbers.hashNext(hash, Numbers.BLANK);
            }
        }
        return hash;
    }

    default String decode(long address) {
        return decode(address, TO_ZERO);
    }

    default String decode(long address, long length) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int i = 0; i < limit(address, length) && byteAt(address + i) != 0; i++) {
            bytes.write(byteAt(address + i));
        }
        return NameText.oneLine(bytes.toString(StandardCharsets.UTF_8));
    }

    private static int limit(long address, long length) {
        return address == 0 ? 0 : (int) (length < 0 ? MAX_BYTES : Math.min(length, MAX_BYTES));
    }
}
