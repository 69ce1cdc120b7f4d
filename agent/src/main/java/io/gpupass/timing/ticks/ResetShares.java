package io.gpupass.timing.ticks;

import io.gpupass.model.DeviceInfo;
import io.gpupass.model.Frame;
import io.gpupass.model.RawFrame;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the single submits of frames that were open at a reset, so that the totals get only those that came after it.
 */
public final class ResetShares {
    /** Frames arrive moments after their submits, so more than this many can only be frames that were lost. */
    private static final int MAX_FRAMES = 2_048;

    private final FrameReader reader;
    private final Map<Long, List<RawFrame>> byFrame = new LinkedHashMap<>();

    public ResetShares(DeviceInfo device) {
        // The whole frame is read too, and that reading explains any loss.
        reader = new FrameReader(device, loss -> {});
    }

    public void add(long frame, RawFrame submit) {
        if (byFrame.size() == MAX_FRAMES) {
            byFrame.remove(byFrame.keySet().iterator().next());
        }
        byFrame.computeIfAbsent(frame, number -> new ArrayList<>()).add(submit);
    }

    /** Returns when the last of the frame's submits was made, if any were kept. */
    public long lastSubmitNanos(long frame, long otherwise) {
        return byFrame.getOrDefault(frame, List.of()).stream()
                .mapToLong(submit -> submit.submitNanos)
                .max()
                .orElse(otherwise);
    }

    /** Returns the frame with only the passes that were submitted since this instant, or null if none of them was timed. */
    public @Nullable Frame since(Frame whole, long nanos) {
        RawFrame later = new RawFrame();
        for (RawFrame submit : byFrame.getOrDefault(whole.number(), List.of())) {
            if (submit.submitNanos - nanos >= 0) {
                later.append(submit, Integer.MAX_VALUE);
                later.droppedPasses += submit.droppedPasses;
            }
        }
        Frame part = reader.read(later);
        return part == null
                ? null
                : new Frame(
                        whole.number(),
                        part.spanNs(),
                        part.idleNs(),
                        part.droppedPasses(),
                        part.passes(),
                        part.origins(),
                        whole.host());
    }

    public void forget(long frame) {
        if (!byFrame.isEmpty()) {
            byFrame.remove(frame);
        }
    }
}
