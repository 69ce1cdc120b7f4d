package io.gpupass.analysis.read;

import io.gpupass.model.Frame;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** Assembles one device's frames from their events and sorts them, because Flight Recorder writes in any order. */
final class FrameAssembler {
    /**
     * When this many passes (about 50 MB) wait for an earlier frame, that frame counts as missing. It is twice what
     * Flight Recorder's buffers hold by default.
     */
    private static final int MAX_WAITING_PASSES = 500_000;

    /** Past this many events (about 75 MB) of frames that are not whole, the oldest such frame is given up. */
    private static final int MAX_PARTIAL_EVENTS = 250_000;

    /** A frame's own objects are about as large as this many passes. */
    private static final int FRAME_WEIGHT = 4;

    private final RecordedDevice device;
    private final Map<Long, FrameParts> partial = new LinkedHashMap<>();
    private final TreeMap<Long, Frame> whole = new TreeMap<>();
    private long partialEvents;
    private long waitingPasses;

    FrameAssembler(RecordedDevice device) {
        this.device = device;
        device.played = new LongSummaryStatistics();
    }

    /** Returns true if the event completes a frame. */
    boolean add(String type, Fields event) {
        long number = event.number("frame");
        FrameParts parts = partial.computeIfAbsent(number, any -> new FrameParts());
        partialEvents++;
        boolean isWhole = parts.add(type, event);
        if (isWhole) {
            Frame frame = parts.toFrame();
            whole.put(parts.sequence, frame);
            waitingPasses += FRAME_WEIGHT + frame.passes().size();
            partial.remove(number);
            partialEvents -= parts.events;
        } else if (partialEvents + FRAME_WEIGHT * (long) partial.size() > MAX_PARTIAL_EVENTS) {
            Iterator<FrameParts> oldest = partial.values().iterator();
            partialEvents -= oldest.next().events;
            oldest.remove();
        }
        return isWhole;
    }

    /** Plays the frames that need wait for no earlier one. At the end of the file that is all of them. */
    void release(BiConsumer<RecordedDevice, Frame> visitor, boolean atEnd) {
        while (!whole.isEmpty()
                && (atEnd
                        || whole.firstKey() <= Math.max(device.firstSequence, device.played.getMax() + 1)
                        || waitingPasses > MAX_WAITING_PASSES)) {
            Map.Entry<Long, Frame> first = whole.pollFirstEntry();
            waitingPasses -= FRAME_WEIGHT + first.getValue().passes().size();
            device.played.accept(first.getKey());
            visitor.accept(device, first.getValue());
        }
    }
}
