package io.gpupass.support;

import java.nio.charset.StandardCharsets;

/** Reads the host's zero-terminated UTF-8. Address 0 reads as empty. */
@FunctionalInterface
public interface NativeText {
    /** A longer text is taken to end here. */
    int MAX_BYTES = 1 << 16;

    byte byteAt(long address);

    /** Returns a number that identifies the text, and allocates nothing. */
    default long hash(long address) {
        return hash(address, Numbers.NONE);
    }

    /** Returns a hash that is the same for texts which differ only in the {@link Numbers} that the mask selects. */
    default long hash(long address, int mask) {
        long hash = Numbers.EMPTY_HASH;
        int left = mask;
        boolean inNumber = false;
        for (int i = 0; address != 0 && i < MAX_BYTES; i++) {
            int character = byteAt(address + i) & 0xFF;
            if (character == 0) {
                break;
            }
            boolean afterNumber = inNumber;
            inNumber = left != 0 && Numbers.isInNumber(afterNumber, character, byteAt(address + i + 1));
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
        int length = 0;
        while (address != 0 && length < MAX_BYTES && byteAt(address + length) != 0) {
            length++;
        }
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) {
            bytes[i] = byteAt(address + i);
        }
        return NameText.oneLine(new String(bytes, StandardCharsets.UTF_8));
    }
}
