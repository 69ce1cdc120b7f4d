package io.gpupass.weave;

import io.gpupass.boot.Hook;
import org.jspecify.annotations.Nullable;

/**
 * What the program's own woven methods call. {@link ProbedMethod} writes the arguments. Nothing thrown gets past it.
 */
@SuppressWarnings("StaticAssignmentOfThrowable") // The hook keeps it only until the next call.
final class ProbeHook extends Hook {
    private final MethodWatcher watcher;

    ProbeHook(MethodWatcher watcher) {
        this.watcher = watcher;
    }

    @Override
    public long before(int probe, @Nullable Object value, long bits, long type, long first) {
        try {
            watcher.entered(probe, first != 0, (char) type, value, bits);
        } catch (Throwable fault) {
            missed = fault;
        }
        return 0;
    }

    @Override
    public int after(int probe, @Nullable Object self, long a, long b, long c, long token, int result) {
        try {
            watcher.left(probe);
        } catch (Throwable fault) {
            missed = fault;
        }
        return 0;
    }
}
