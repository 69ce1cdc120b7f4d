package io.gpupass.support;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** A thread behind a queue that is bounded by the weight of its tasks. Offering takes no lock and never waits. */
public final class Worker implements Runnable {
    /** Receives what a task threw, on the worker's thread. */
    public interface Faults {
        void fail(Throwable fault);
    }

    private record Task(Runnable body, int weight) {}

    private final Queue<Task> tasks = new ConcurrentLinkedQueue<>();
    private final AtomicLong weight = new AtomicLong();
    private final FullHeap fullHeap = new FullHeap();
    private final Faults faults;
    private final Thread thread;

    public Worker(String name, Faults faults) {
        this.faults = faults;
        thread = Threads.daemon(name, this);
    }

    public void start() {
        thread.start();
    }

    /** Returns false, and never runs the task, if the unfinished tasks already weigh {@code limit}. */
    public boolean offer(Runnable task, int taskWeight, long limit) {
        if (weight.get() >= limit) {
            return false;
        }
        tasks.add(new Task(task, taskWeight));
        weight.addAndGet(taskWeight);
        LockSupport.unpark(thread);
        return true;
    }

    /** Returns what the unfinished tasks weigh. */
    public long weight() {
        return weight.get();
    }

    /** Queues a task whatever the weight. The caller must bound the number of such tasks. */
    public void add(Runnable task) {
        offer(task, 0, Long.MAX_VALUE);
    }

    /** Waits until all that was offered before has run. */
    public boolean flush(long timeoutMs) {
        CountDownLatch done = new CountDownLatch(1);
        add(done::countDown);
        return Threads.await(done, timeoutMs);
    }

    /** The thread never ends, since nothing else would empty the queue. */
    @Override
    public void run() {
        while (true) {
            try {
                runNext();
            } catch (Throwable fault) {
                report(fault);
            }
        }
    }

    private void runNext() {
        Task task = tasks.poll();
        // A stray interrupt would close an appender's file channel, and make parking spin.
        Thread.interrupted();
        if (task == null) {
            LockSupport.park(this);
            return;
        }
        try {
            runToEnd(task.body);
        } finally {
            weight.addAndGet(-task.weight);
        }
    }

    /** A task that finds the heap full is run again later, while the others wait behind it. */
    private void runToEnd(Runnable body) {
        while (true) {
            try {
                body.run();
                fullHeap.succeeded();
                return;
            } catch (Throwable fault) {
                if (!fullHeap.waitedOut(fault)) {
                    throw fault;
                }
            }
        }
    }

    private void report(Throwable fault) {
        try {
            faults.fail(fault);
        } catch (Throwable unreported) {
            // There is nobody else to tell, and the remaining tasks may still succeed.
        }
    }
}
