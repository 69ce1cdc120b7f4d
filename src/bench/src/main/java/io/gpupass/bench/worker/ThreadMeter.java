package io.gpupass.bench.worker;

import com.sun.management.ThreadMXBean;
import io.gpupass.bench.workload.Meter;
import java.lang.management.ManagementFactory;

/** Adds up what the program's threads spend. Fence waits are left out, since some drivers spin in them. */
final class ThreadMeter implements Meter {
    /** Longs between two threads' counters, so that they share no cache line. */
    private static final int STRIDE = 16;

    private static final int WALL = 0;
    private static final int CPU = 1;

    private final ThreadMXBean jvm = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final long[] counters;

    ThreadMeter(int threads) {
        counters = new long[(threads + 1) * STRIDE];
    }

    @Override
    public void start(int thread) {
        counters[(thread + 1) * STRIDE + CPU] -= jvm.getCurrentThreadCpuTime();
        counters[(thread + 1) * STRIDE + WALL] -= System.nanoTime();
    }

    @Override
    public void stop(int thread) {
        counters[(thread + 1) * STRIDE + WALL] += System.nanoTime();
        counters[(thread + 1) * STRIDE + CPU] += jvm.getCurrentThreadCpuTime();
    }

    long busyNs() {
        return sum(WALL);
    }

    long cpuNs() {
        return sum(CPU);
    }

    long allocatedBytes(Thread[] threads) {
        long bytes = 0;
        for (Thread thread : threads) {
            bytes += jvm.getThreadAllocatedBytes(thread.getId());
        }
        return bytes;
    }

    private long sum(int counter) {
        long sum = 0;
        for (int at = counter; at < counters.length; at += STRIDE) {
            sum += counters[at];
        }
        return sum;
    }
}
