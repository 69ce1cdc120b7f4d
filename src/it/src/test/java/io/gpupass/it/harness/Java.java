package io.gpupass.it.harness;

import java.nio.file.Path;

/** The JVMs that the tests fork. */
public enum Java {
    CURRENT,
    JAVA8,
    JAVA25;

    public Path home() {
        return this == CURRENT
                ? Path.of(System.getProperty("java.home"))
                : Built.fromVariable("GPUPASS_TEST_" + name());
    }
}
