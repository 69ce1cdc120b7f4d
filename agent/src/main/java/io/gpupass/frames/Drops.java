package io.gpupass.frames;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A count of passes that were not timed, and their causes. Reusing one allocates nothing. */
public final class Drops {
    private final List<Cause> causes = new ArrayList<>();
    private int passes;

    /** The cause is null if it has been logged where the loss happened. */
    public void add(int count, @Nullable Cause cause) {
        passes += count;
        if (count > 0 && cause != null) {
            addCause(cause);
        }
    }

    public void clear() {
        causes.clear();
        passes = 0;
    }

    void addAll(Drops other) {
        passes += other.passes;
        for (int i = 0; i < other.causes.size(); i++) {
            addCause(other.causes.get(i));
        }
    }

    int passes() {
        return passes;
    }

    void sayCauses(DeviceHealth health) {
        for (int i = 0; i < causes.size(); i++) {
            health.say(causes.get(i));
        }
    }

    private void addCause(Cause cause) {
        if (!causes.contains(cause)) {
            causes.add(cause);
        }
    }
}
