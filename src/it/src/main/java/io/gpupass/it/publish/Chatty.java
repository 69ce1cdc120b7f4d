package io.gpupass.it.publish;

import io.gpupass.it.probe.Facts;
import javax.management.JMException;

/** Runs {@link Flood}, and then writes a long line of its own to standard error. */
public final class Chatty {
    static final String LINE = "host".repeat(4_000);

    private Chatty() {}

    public static void main(String[] args) throws JMException {
        Flood.main(new String[] {"count"});
        System.err.println(LINE);
        Facts.print("written", true);
    }
}
