package io.gpupass.it.probe;

import java.io.IOException;
import java.io.UncheckedIOException;

/** Values that a host prints for its test, which reads them with {@code Output.fact}. */
public final class Facts {
    public static final String PREFIX = "@fact ";

    private Facts() {}

    public static void print(String name, Object value) {
        System.out.println(PREFIX + name + "=" + value);
    }

    /** Blocks until the test sends a line or closes standard input. */
    public static void awaitTest() {
        try {
            int next;
            do {
                next = System.in.read();
            } while (next >= 0 && next != '\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
