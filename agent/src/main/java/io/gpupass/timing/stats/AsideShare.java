package io.gpupass.timing.stats;

import io.gpupass.model.Frame;
import io.gpupass.model.Pass;
import io.gpupass.stream.SubmitResult;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Passes of one name that belong to no frame.
 *
 * @param label an id of the device's name directory, or {@link #UNTIMED}
 */
public record AsideShare(int label, String kind, long passes, long durationNs) {
    /** The label of passes that have a count, but neither a name nor a time. */
    public static final int UNTIMED = -1;

    public static AsideShare untimed(long passes) {
        return new AsideShare(UNTIMED, "", passes, 0);
    }

    /** Accounts for every pass of a submit that was set aside. {@code read} has those whose ticks were good. */
    public static List<AsideShare> of(SubmitResult submit, @Nullable Frame read) {
        List<AsideShare> shares = new ArrayList<>();
        for (Pass pass : read == null ? List.<Pass>of() : read.passes()) {
            shares.add(new AsideShare(pass.label(), pass.kind().text(), 1, pass.durationNs()));
        }
        long untimed = (long) submit.passes() - shares.size();
        if (untimed > 0) {
            shares.add(untimed(untimed));
        }
        return shares;
    }

    /** The kind is that of the longer share. */
    AsideShare plus(AsideShare other) {
        return new AsideShare(
                label,
                durationNs >= other.durationNs ? kind : other.kind,
                passes + other.passes,
                durationNs + other.durationNs);
    }
}
