package io.gpupass.timing;

import io.gpupass.model.DeviceInfo;
import io.gpupass.model.Frame;
import io.gpupass.model.NameDirectory;
import io.gpupass.model.RawFrame;
import io.gpupass.stream.SubmitResult;
import io.gpupass.timing.stats.Tally;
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
    private final TreeMap<Long, RawFrame> open = new TreeMap<>();
    private long added;

    public MeasuredWork(DeviceInfo device, NameDirectory names) {
        reader = new FrameReader(device, loss -> {});
        tally = new Tally(names);
    }

    public void add(SubmitResult result) {
        long frame = result.framesBefore;
        RawFrame submit = result.raw;
        RawFrame joined = open.get(frame);
        if (joined != null && joined.size() >= MAX_ENTRIES) {
            close(frame);
            joined = null;
        }
        if (joined == null) {
            joined = new RawFrame();
            joined.submitNanos = submit.submitNanos;
            open.put(frame, joined);
        }
        joined.appendWithoutDraws(submit);
        joined.droppedPasses += submit.droppedPasses + result.unseenBuffers;
        joined.harvestNanos = submit.harvestNanos;
        if (open.size() > MAX_OPEN_FRAMES) {
            close(open.firstKey());
        }
    }

    /** Returns the sums of everything that was added. */
    public Tally finish() {
        while (!open.isEmpty()) {
            close(open.firstKey());
        }
        return tally;
    }

    private void close(long frame) {
        RawFrame raw = Objects.requireNonNull(open.remove(frame));
        raw.number = ++added;
        Frame read = reader.read(raw);
        if (read != null) {
            tally.add(read);
        } else {
            tally.addDroppedPasses(raw.passes() + raw.droppedPasses);
        }
    }
}
