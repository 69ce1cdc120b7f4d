package io.gpupass.analysis.read;

import io.gpupass.model.DeviceInfo;
import io.gpupass.model.NameDirectory;
import io.gpupass.model.NameInfo;
import io.gpupass.model.Report;
import io.gpupass.timing.draws.DrawProfile;
import io.gpupass.timing.stats.Apart;
import io.gpupass.timing.stats.AsideShare;
import io.gpupass.timing.stats.AsideSums;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import jdk.jfr.consumer.RecordedEvent;
import org.jspecify.annotations.Nullable;

/**
 * What a recording says of one device, apart from its frames' contents. A label that was renamed during the run has its
 * last text.
 */
public final class RecordedDevice implements NameDirectory {
    /** Hitches beyond this number are counted, but their details are not kept. */
    private static final int MAX_HITCHES = 100_000;

    private record Versioned(int version, NameInfo info) {}

    private final int number;
    private final RecordedMemory memory;
    private String name = "unknown device";
    private String driver = "";
    private String api = DeviceInfo.DEFAULT_API;
    private boolean calibrated;
    private boolean hasAside;
    private long frames;
    private long passes;
    private long firstSequence = Long.MAX_VALUE;
    private long firstFrame = Long.MAX_VALUE;
    private long lastFrame;
    private long droppedFrames;
    private long hitchCount;

    private final Map<Integer, Versioned> labels = new HashMap<>();
    private final Map<Long, RecordedHitch> hitches = new HashMap<>();
    private final RecordedDraws draws = new RecordedDraws();
    private final RecordedCpu cpu = new RecordedCpu();
    private final AsideSums aside = new AsideSums();

    RecordedDevice(int number, RecordedMemory memory) {
        this.number = number;
        this.memory = memory;
    }

    /** Returns the memory of the whole run, which all devices share. */
    public RecordedMemory memory() {
        return memory;
    }

    void describe(RecordedEvent event) {
        name = Printed.line(event.getString("name"));
        driver = Printed.line(event.getString("driver"));
        api = event.hasField("api") ? Printed.line(event.getString("api")) : api;
        calibrated |= "calibrated".equals(event.getString("clock"));
    }

    void addLabel(RecordedEvent event) {
        NameInfo info = new NameInfo(
                Printed.line(event.getString("label")),
                Printed.line(event.getString("nameSource")),
                Printed.line(event.getString("callSite")));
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

    boolean hasAside() {
        return hasAside;
    }

    void addAside(RecordedEvent event) {
        hasAside = true;
        aside.add(new AsideShare(
                event.getInt("labelId"),
                Printed.line(event.getString("kind")),
                event.getLong("passes"),
                event.getLong("durationNs")));
    }

    /** Lists what was set aside, beside those entries of this device's totals that {@code oneOffs} names. */
    public Apart apart(Report totals, Set<String> oneOffs) {
        return aside.listWith(totals, oneOffs, this);
    }

    void addHitch(RecordedEvent event) {
        if (hitchCount++ < MAX_HITCHES) {
            hitches.put(
                    event.getLong("frame"),
                    new RecordedHitch(
                            event.getLong("frameNs"),
                            event.getLong("usualNs"),
                            Printed.line(event.getString("cause")),
                            Printed.line(event.getString("label")),
                            event.getInt("labelId"),
                            event.getLong("causeNs"),
                            stackOf(event)));
        }
    }

    public RecordedCpu cpu() {
        return cpu;
    }

    RecordedDraws draws() {
        return draws;
    }

    /** Divides the passes of this device's totals among their draws. Without {@code draws=on} they stay whole. */
    public DrawProfile profile(Report totals) {
        return draws.profile(totals, this::text);
    }

    /** Recordings of the first release have no stacks. Stack frames recur from hitch to hitch, so they are interned. */
    static List<String> stackOf(RecordedEvent hitch) {
        String stack = hitch.hasField("stack") ? Objects.requireNonNullElse(hitch.getString("stack"), "") : "";
        return stack.lines().map(frame -> Printed.line(frame).intern()).toList();
    }

    public int number() {
        return number;
    }

    public String name() {
        return name;
    }

    public String api() {
        return api;
    }

    public String driver() {
        return driver;
    }

    /** Returns true if the driver placed the GPU's times on the host's clock, and false if the agent estimated that. */
    public boolean calibrated() {
        return calibrated;
    }

    public long frames() {
        return frames;
    }

    /** Returns the number of passes, parts and statistics in all frames together. */
    public long passes() {
        return passes;
    }

    /** Returns how many frames the agent had written before the first one of this recording. */
    long firstSequence() {
        return firstSequence;
    }

    public long firstFrame() {
        return frames == 0 ? 0 : firstFrame;
    }

    public long lastFrame() {
        return lastFrame;
    }

    public long droppedFrames() {
        return droppedFrames;
    }

    public long hitchCount() {
        return hitchCount;
    }

    /** Returns the hitches by their frames' numbers. */
    public Map<Long, RecordedHitch> hitches() {
        return Collections.unmodifiableMap(hitches);
    }

    public @Nullable RecordedHitch hitch(long frame) {
        return hitches.get(frame);
    }

    /** Returns the cause as the log line words it, such as {@code pass bloom} or {@code gc}. */
    public String causeOf(RecordedHitch hitch) {
        String label = labelOf(hitch);
        return label.isEmpty() ? hitch.cause() : hitch.cause() + " " + label;
    }

    /** Returns the final name of the pass that caused the hitch, or an empty text if the cause is not a pass. */
    public String labelOf(RecordedHitch hitch) {
        return labels.containsKey(hitch.labelId()) ? text(hitch.labelId()) : hitch.label();
    }

    /** Returns how many names of passes and parts there are. Some may have the same text. */
    public int labelCount() {
        return labels.size();
    }

    /** Returns the names of its passes and parts. */
    public Set<String> texts() {
        return labels.keySet().stream().map(this::text).collect(Collectors.toSet());
    }

    public String text(int id) {
        return label(id).text();
    }

    /** Returns words that say how many frames are missing from the start of the run, or null if none is. */
    public @Nullable String lostStart() {
        return firstSequence == 0 || frames == 0
                ? null
                : "begins at frame " + Printed.count(firstFrame) + ": the "
                        + Printed.count(firstSequence, "frame", "frames")
                        + " recorded earlier fell to a size cap, or went to another recording";
    }

    public String title() {
        return driver.isEmpty() ? name : name + " (" + driver + ")";
    }

    public String clock() {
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
