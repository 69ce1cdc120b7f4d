package io.gpupass.frames;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A count of passes that were not timed, and their causes. Reusing one allocates nothing. */
final class Drops {
    private final List<Cause> causes = new ArrayList<>();
    private int passes;

    /** The cause is null if it has been logged where the loss happened. */
    void add(int count, @Nullable Cause cause) {
        passes += count;
        if (count > 0 && cause != null && !causes.contains(cause)) {
            causes.add(cause);
        }
    }

    void clear() {
        causes.clear();
        passes = 0;
    }

    int passes() {
        return passes;
    }

    /** Returns true if this was among the causes, and leaves it out of {@link #sayCauses}. */
    boolean takeCause(Cause cause) {
        return causes.remove(cause);
    }

    void sayCauses(DeviceHealth health) {
        for (int i = 0; i < causes.size(); i++) {
            health.say(causes.get(i));
        }
    }
}
