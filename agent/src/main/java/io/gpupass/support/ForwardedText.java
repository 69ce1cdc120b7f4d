package io.gpupass.support;

import java.util.function.Supplier;

/**
 * Reads through a reader that it looks up for each text. Names outlive their device, and a reader that they held would
 * keep the host's class loader from being unloaded.
 */
public record ForwardedText(Supplier<NativeText> reader) implements NativeText {
    @Override
    public byte byteAt(long address) {
        return reader.get().byteAt(address);
    }

    @Override
    public long hash(long address, int mask) {
        return reader.get().hash(address, mask);
    }
}
