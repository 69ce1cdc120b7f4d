package io.gpupass.naming;

import io.gpupass.support.SafeText;
import java.nio.charset.StandardCharsets;

/** Reads the host's zero-terminated UTF-8. Address 0 reads as empty. */
@FunctionalInterface
public interface NativeText {
    int MAX_CHARACTERS = 256;

    /** No more than this can lie within {@link #MAX_CHARACTERS}. */
    int MAX_BYTES = 4 * MAX_CHARACTERS;

    byte byteAt(long address);

    /** Identifies the text without making a String. */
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
        return oneLine(new String(bytes, 0, length, StandardCharsets.UTF_8));
    }

    /** Cuts the text, and replaces what would break a log line or drive a terminal. */
    static String oneLine(String text) {
        int length = Math.min(text.length(), MAX_CHARACTERS);
        if (length > 0 && Character.isHighSurrogate(text.charAt(length - 1))) {
            length--;
        }
        return SafeText.oneLine(text.substring(0, length), '_')
                .replace('|', '_')
                .strip();
    }
}
