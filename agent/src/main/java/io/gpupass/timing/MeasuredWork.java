package io.gpupass.timing;

import io.gpupass.model.DeviceInfo;
import io.gpupass.model.Frame;
import io.gpupass.model.NameDirectory;
import io.gpupass.stream.SubmitResult;
import io.gpupass.timing.stats.Tally;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Adds up the submits that one measurement saw on one device. Those of one frame count as one frame. Not thread-safe.
 */
public final class MeasuredWork {
    /** This many frames wait for further submits, which another queue may deliver late. */
    private static final int MAX_OPEN_FRAMES = 64;

    /** A frame that goes on beyond this many passes and parts counts as several. */
    private static final int MAX_ENTRIES = 16_384;

    private final FrameReader reader;
    private final Tally tally;
    private final TreeMap<Long, SubmitResult> open = new TreeMap<>();
    private long added;

    public MeasuredWork(DeviceInfo device, NameDirectory names) {
        reader = new FrameReader(device, loss -> {});
        tally = new Tally(names);
    }

    public void add(SubmitResult submit) {
        SubmitResult joined = open.get(submit.framesBefore);
        if (joined == null) {
            joined = new SubmitResult();
            joined.begin(0, submit.submitNanos);
            open.put(submit.framesBefore, joined);
        }
        joined.timed.addAllButDraws(submit.timed);
        joined.calls.add(submit.calls);
        joined.droppedPasses += submit.droppedPasses + submit.unseenBuffers;
        // Results come in any order, and the check of the frame's span needs instants that enclose all of them.
        joined.submitNanos += Math.min(0, submit.submitNanos - joined.submitNanos);
        joined.harvestNanos += Math.max(0, submit.harvestNanos - joined.harvestNanos);
        if (joined.timed.size() >= MAX_ENTRIES) {
            close(submit.framesBefore);
        } else if (open.size() > MAX_OPEN_FRAMES) {
            close(open.firstKey());
        }
    }

    /** Returns the sums of everything that was added. */
    public Tally finish() {
        List.copyOf(open.keySet()).forEach(this::close);
        return tally;
    }

    private void close(long frame) {
        SubmitResult joined = Objects.requireNonNull(open.remove(frame));
        Frame read = reader.read(RawFrame.of(++added, joined));
        if (read != null) {
            tally.add(read);
        } else {
            tally.addDroppedPasses(joined.passes());
        }
    }
}
