package io.gpupass.analysis.read;

import io.gpupass.model.Frame;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import jdk.jfr.consumer.RecordedEvent;

/** Assembles one device's frames from their events and sorts them, because Flight Recorder writes in any order. */
final class FrameAssembler {
    /**
     * When this many events (about 50 MB) wait for an earlier frame, that frame counts as missing. It is twice what
     * Flight Recorder's buffers hold by default.
     */
    private static final int MAX_HELD_EVENTS = 500_000;

    private static final int FRAME_WEIGHT = 4;

    final RecordedDevice device;
    private final FrameVisitor visitor;
    private final Map<Long, FrameParts> partial = new LinkedHashMap<>();
    private final TreeMap<Long, Frame> whole = new TreeMap<>();
    private long partialEvents;
    private long wholeEvents;
    private long next;
    private long played;
    private long missing;

    FrameAssembler(RecordedDevice device, FrameVisitor visitor) {
        this.device = device;
        this.visitor = visitor;
        next = device.firstSequence();
    }

    /** Returns true if the event completes a frame. */
    boolean add(String type, RecordedEvent event) {
        if (!FrameParts.TYPES.contains(type)) {
            return false;
        }
        Long number = event.getLong("frame");
        FrameParts parts = partial.computeIfAbsent(number, FrameParts::new);
        parts.add(type, event);
        partialEvents++;
        if (parts.isWhole()) {
            partial.remove(number);
            partialEvents -= parts.events();
            Frame frame = parts.toFrame();
            whole.put(parts.sequence(), frame);
            wholeEvents += FRAME_WEIGHT + frame.passes().size();
            return true;
        }
        if (partialEvents + FRAME_WEIGHT * (long) partial.size() > MAX_HELD_EVENTS) {
            FrameParts oldest = partial.values().iterator().next();
            partial.remove(oldest.number);
            partialEvents -= oldest.events();
        }
        return false;
    }

    void release() throws IOException {
        while (!whole.isEmpty() && (whole.firstKey() <= next || wholeEvents > MAX_HELD_EVENTS)) {
            playFirst();
        }
    }

    /** Returns how many frames are missing. A frame cut in two by the recording's start or end is not counted. */
    long finish() throws IOException {
        while (!whole.isEmpty()) {
            playFirst();
        }
        return Math.max(0, missing);
    }

    boolean playedAny() {
        return played > 0;
    }

    private void playFirst() throws IOException {
        Map.Entry<Long, Frame> first = whole.pollFirstEntry();
        wholeEvents -= FRAME_WEIGHT + first.getValue().passes().size();
        if (played++ > 0) {
            missing += first.getKey() < next ? -1 : first.getKey() - next;
        }
        next = Math.max(next, first.getKey() + 1);
        visitor.frame(device, first.getValue());
    }
}
