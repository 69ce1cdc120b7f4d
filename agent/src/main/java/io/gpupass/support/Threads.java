package io.gpupass.support;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Makes threads that inherit nothing from the host's, and waits without changing a thread's interrupt status. */
public final class Threads {
    private static volatile Worker.@Nullable Faults deaths;

    private Threads() {}

    /** Sets the handler for exceptions that these threads do not catch. */
    public static void onDeath(Worker.Faults faults) {
        deaths = faults;
    }

    /**
     * The thread is in the root group, since launchers interrupt and wait for what is left in the group of the host's
     * main thread.
     */
    public static Thread daemon(String name, Runnable body) {
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) {
            root = root.getParent();
        }
        Thread thread = new Thread(root, body, name, 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(Threads.class.getClassLoader());
        thread.setUncaughtExceptionHandler(new LastResort());
        return thread;
    }

    /** If the thread was interrupted before the call, it waits all the same, and is still interrupted afterwards. */
    public static boolean await(CountDownLatch latch, long timeoutMs) {
        boolean interrupted = Thread.interrupted();
        try {
            return latch.await(timeoutMs, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            interrupted = true;
            return false;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** The host's own handler must never hear of our threads: it may end the program. */
    private static final class LastResort implements Thread.UncaughtExceptionHandler {
        @Override
        public void uncaughtException(Thread thread, Throwable fault) {
            Worker.Faults faults = deaths;
            if (faults != null) {
                faults.fail(fault);
            }
        }
    }
}
