package io.gpupass.naming.text;

import java.nio.charset.StandardCharsets;

/** Reads the host's zero-terminated UTF-8. Address 0 reads as empty. */
@FunctionalInterface
public interface NativeText {
    /** The longest name takes up no more bytes than this. */
    int MAX_BYTES = 4 * NameText.MAX_CHARACTERS;

    byte byteAt(long address);

    /** Returns a number that identifies the text, and allocates nothing. */
    default long hash(long address) {
        long hash = 0xCBF29CE484222325L;
        for (int i = 0; address != 0 && i < MAX_BYTES; i++) {
            byte next = byteAt(address + i);
            if (next == 0) {
                break;
            }
            hash = (hash ^ (next & 0xFF)) * 0x100000001B3L;
        }
        return hash;
    }

    default String decode(long address) {
        byte[] bytes = new byte[MAX_BYTES];
        int length = 0;
        while (address != 0 && length < MAX_BYTES && byteAt(address + length) != 0) {
            bytes[length] = byteAt(address + length);
            length++;
        }
        return NameText.oneLine(new String(bytes, 0, length, StandardCharsets.UTF_8));
    }
}
