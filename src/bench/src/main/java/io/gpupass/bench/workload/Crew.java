package io.gpupass.bench.workload;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Runs one job on several threads at once, the caller's among them. The JDK's barriers allocate when they block. */
final class Crew implements AutoCloseable {
    private final Thread[] threads;
    private final IntConsumer job;
    private final AtomicInteger unfinished = new AtomicInteger();
    private final AtomicInteger turn = new AtomicInteger();
    private volatile boolean closed;
    private volatile @Nullable Throwable failure;

    /** The job gets the thread's number; the constructing thread is 0. */
    Crew(int size, IntConsumer job) {
        this.job = job;
        threads = new Thread[size];
        threads[0] = Thread.currentThread();
        for (int i = 1; i < size; i++) {
            int number = i;
            threads[i] = new Thread(() -> serve(number), "recorder-" + i);
            threads[i].setDaemon(true);
            threads[i].start();
        }
    }

    void run() {
        unfinished.set(threads.length - 1);
        turn.incrementAndGet();
        wake();
        job.accept(0);
        while (unfinished.get() > 0) {
            LockSupport.park();
        }
        if (failure != null) {
            throw new IllegalStateException("A recording thread failed", failure);
        }
    }

    Thread[] threads() {
        return threads.clone();
    }

    private void serve(int number) {
        int served = 0;
        while (!closed) {
            if (turn.get() == served) {
                LockSupport.park();
                continue;
            }
            served++;
            try {
                job.accept(number);
            } catch (RuntimeException | Error e) {
                failure = e;
            }
            if (unfinished.decrementAndGet() == 0) {
                LockSupport.unpark(threads[0]);
            }
        }
    }

    private void wake() {
        for (int i = 1; i < threads.length; i++) {
            LockSupport.unpark(threads[i]);
        }
    }

    @Override
    public void close() {
        closed = true;
        wake();
    }
}
