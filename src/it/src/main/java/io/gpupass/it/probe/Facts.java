package io.gpupass.it.probe;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Values that a host prints for its test, which reads them with {@code Output.fact}. */
public final class Facts {
    public static final String PREFIX = "@fact ";

    private static final Set<String> PRINTED_LINES = ConcurrentHashMap.newKeySet();

    private Facts() {}

    public static void print(String name, Object value) {
        System.out.println(PREFIX + name + "=" + value);
    }

    /** Prints, the first time, the number of the source line above the caller's. */
    public static void printLineAbove(String name) {
        if (PRINTED_LINES.add(name)) {
            print(name, new Throwable().getStackTrace()[1].getLineNumber() - 1);
        }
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
