package io.gpupass.it.cli;

import io.gpupass.it.probe.Facts;
import java.io.IOException;

/** Waits for its test before it loads LWJGL, as a program with a slow start does, and then runs {@link Recorded}. */
public final class Late {
    private Late() {}

    public static void main(String[] args) throws IOException {
        System.out.println("started");
        Facts.awaitTest();
        Recorded.main(args);
    }
}
