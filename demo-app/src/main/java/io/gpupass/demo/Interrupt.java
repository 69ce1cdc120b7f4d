package io.gpupass.demo;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Turns Ctrl-C into an orderly end: the JVM waits, for a while, until this is closed. */
final class Interrupt implements AutoCloseable {
    private static final long GRACE_SECONDS = 10;

    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile boolean requested;

    Interrupt() {
        Runtime.getRuntime().addShutdownHook(new Thread(this::request, "demo-interrupt"));
    }

    boolean requested() {
        return requested;
    }

    @Override
    public void close() {
        closed.countDown();
    }

    private void request() {
        requested = true;
        try {
            if (!closed.await(GRACE_SECONDS, TimeUnit.SECONDS)) {
                System.err.println("gpupass-demo: the GPU did not finish within " + GRACE_SECONDS + " s");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
