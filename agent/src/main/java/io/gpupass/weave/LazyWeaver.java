package io.gpupass.weave;

import io.gpupass.support.Threads;
import org.jspecify.annotations.Nullable;

/** Building the advice is the slow part of the start, so a thread of ours does it as soon as it is known to be needed. */
public final class LazyWeaver {
    private @Nullable Weaver weaver;

    /** Starts to build the advice if LWJGL is on the class path. The thread looks, because that opens the host's jars. */
    public void startIfLwjglIsAtHand() {
        start(true);
    }

    /** Starts to build the advice, unless that is done. */
    void start() {
        start(false);
    }

    synchronized Weaver weaver() {
        if (weaver == null) {
            weaver = new Weaver();
        }
        return weaver;
    }

    private void start(boolean onlyWithLwjgl) {
        Runnable build = new Runnable() {
            @Override
            public void run() {
                try {
                    if (!onlyWithLwjgl || ClassLoader.getSystemResource("org/lwjgl/Version.class") != null) {
                        weaver();
                    }
                } catch (RuntimeException | LinkageError | VirtualMachineError e) {
                    // The first class to be woven meets the same failure, and reports it.
                    return;
                }
            }
        };
        Threads.daemon("gpupass-weave", build).start();
    }
}
