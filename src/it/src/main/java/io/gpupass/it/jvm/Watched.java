package io.gpupass.it.jvm;

import io.gpupass.it.jvm.portable.Portable;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The portable host with a snapshot of the MXBean. With the argument {@code virtual} it runs on a virtual thread. */
public final class Watched {
    private Watched() {}

    public static void main(String[] args)
            throws ReflectiveOperationException, InterruptedException, ExecutionException {
        if (args.length == 0) {
            run();
        } else {
            ((ExecutorService) Executors.class
                            .getMethod("newVirtualThreadPerTaskExecutor")
                            .invoke(null))
                    .submit(Watched::run)
                    .get();
        }
        Facts.print("java.lang open", Object.class.getModule().isOpen("java.lang", Watched.class.getModule()));
    }

    /** Yielding lets a virtual thread change its carrier between frames. */
    private static void run() {
        Facts.print("thread", Thread.currentThread());
        Portable.run(Thread::yield, () -> Jmx.scenario("end", Portable.FRAMES));
    }
}
