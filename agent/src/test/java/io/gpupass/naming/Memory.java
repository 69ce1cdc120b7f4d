package io.gpupass.naming;

import io.gpupass.support.NativeText;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Holds one text at a time, always at the same address, as a host's stack does. */
final class Memory implements NativeText {
    private static final long ADDRESS = 0x1000;

    private byte[] bytes = {0};

    long put(String text) {
        return put(text.getBytes(StandardCharsets.UTF_8));
    }

    long put(byte[] text) {
        bytes = Arrays.copyOf(text, text.length + 1);
        return ADDRESS;
    }

    /** Throws for a read past the terminator. */
    @Override
    public byte byteAt(long address) {
        return bytes[Math.toIntExact(address - ADDRESS)];
    }
}
