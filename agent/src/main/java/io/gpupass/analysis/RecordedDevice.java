package io.gpupass.analysis;

import io.gpupass.model.NameDirectory;
import io.gpupass.model.NameInfo;
import java.util.HashMap;
import java.util.Map;
import jdk.jfr.consumer.RecordedEvent;
import org.jspecify.annotations.Nullable;

/** What a recording says of one device, apart from its frames' contents. Each label id has its final text. */
public final class RecordedDevice implements NameDirectory {
    /** Later ones are counted, and not shown. */
    private static final int MAX_HITCHES = 100_000;

    /** @param labelId negative unless a pass is the cause */
    record Hitch(long frameNs, long usualNs, String cause, String label, int labelId, long causeNs) {}

    private record Versioned(int version, NameInfo info) {}

    final int number;
    String name = "unknown device";
    String driver = "";
    boolean calibrated;
    long frames;
    long passes;
    long firstSequence = Long.MAX_VALUE;
    long firstFrame = Long.MAX_VALUE;
    long lastFrame;
    long droppedFrames;
    long hitchCount;

    private final Map<Integer, Versioned> labels = new HashMap<>();
    private final Map<Long, Hitch> hitches = new HashMap<>();

    RecordedDevice(int number) {
        this.number = number;
    }

    void describe(RecordedEvent event) {
        name = Text.line(event.getString("name"));
        driver = Text.line(event.getString("driver"));
        calibrated |= "calibrated".equals(event.getString("clock"));
    }

    void addLabel(RecordedEvent event) {
        NameInfo info = new NameInfo(
                Text.line(event.getString("label")),
                Text.line(event.getString("nameSource")),
                Text.line(event.getString("callSite")));
        labels.merge(
                event.getInt("labelId"),
                new Versioned(event.getInt("version"), info),
                (one, other) -> one.version() > other.version() ? one : other);
    }

    void addFrame(RecordedEvent event) {
        frames++;
        passes += event.getInt("passes") + event.getInt("details");
        firstSequence = Math.min(firstSequence, event.getLong("sequence"));
        firstFrame = Math.min(firstFrame, event.getLong("frame"));
        lastFrame = Math.max(lastFrame, event.getLong("frame"));
    }

    void addDrop(RecordedEvent event) {
        droppedFrames += event.getLong("frames");
        lastFrame = Math.max(lastFrame, event.getLong("frame"));
    }

    void addHitch(RecordedEvent event) {
        if (hitchCount++ < MAX_HITCHES) {
            hitches.put(
                    event.getLong("frame"),
                    new Hitch(
                            event.getLong("frameNs"),
                            event.getLong("usualNs"),
                            Text.line(event.getString("cause")),
                            Text.line(event.getString("label")),
                            event.getInt("labelId"),
                            event.getLong("causeNs")));
        }
    }

    @Nullable
    Hitch hitch(long frame) {
        return hitches.get(frame);
    }

    /** As in the log line: {@code pass bloom}, {@code gc}. */
    String causeOf(Hitch hitch) {
        String label = labels.containsKey(hitch.labelId()) ? text(hitch.labelId()) : hitch.label();
        return label.isEmpty() ? hitch.cause() : hitch.cause() + " " + label;
    }

    String text(int id) {
        return label(id).text();
    }

    /** Null unless frames were written before the first that this recording has. */
    @Nullable
    String lostStart() {
        return firstSequence == 0
                ? null
                : "begins at frame " + Text.count(firstFrame) + ": the " + Text.count(firstSequence, "frame", "frames")
                        + " recorded earlier fell to a size cap, or went to another recording";
    }

    String title() {
        return driver.isEmpty() ? name : name + " (" + driver + ")";
    }

    String clock() {
        return calibrated ? "calibrated" : "estimated";
    }

    @Override
    public int version() {
        return 0;
    }

    @Override
    public NameInfo label(int id) {
        Versioned known = labels.get(id);
        return known != null ? known.info() : new NameInfo("<label " + id + ">", "none", "");
    }
}
