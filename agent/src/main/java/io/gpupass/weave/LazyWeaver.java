package io.gpupass.weave;

import io.gpupass.support.Threads;
import org.jspecify.annotations.Nullable;

/** Building the advice is the slow part of the start, so a thread of ours does it as soon as it is known to be needed. */
public final class LazyWeaver implements Runnable {
    private volatile boolean needed;
    private @Nullable Weaver weaver;

    /** Unless {@code isNeeded}, the thread first looks for LWJGL on the class path, which opens the host's jars. */
    public void start(boolean isNeeded) {
        needed = isNeeded;
        Threads.daemon("gpupass-weave", this).start();
    }

    @Override
    public void run() {
        try {
            if (needed || ClassLoader.getSystemResource("org/lwjgl/Version.class") != null) {
                weaver();
            }
        } catch (RuntimeException | LinkageError | VirtualMachineError e) {
            // The first class to be woven meets the same failure, and reports it.
        }
    }

    synchronized Weaver weaver() {
        if (weaver == null) {
            weaver = new Weaver();
        }
        return weaver;
    }
}
