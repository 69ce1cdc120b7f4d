package io.gpupass.analysis.read;

import io.gpupass.model.DeviceInfo;
import io.gpupass.model.Frame;
import io.gpupass.model.NameDirectory;
import io.gpupass.model.NameInfo;
import io.gpupass.model.Report;
import io.gpupass.timing.draws.DrawProfile;
import io.gpupass.timing.stats.Apart;
import io.gpupass.timing.stats.AsideShare;
import io.gpupass.timing.stats.AsideSums;
import io.gpupass.timing.stats.Tally;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a recording says of one device, apart from its frames' contents. A label that was renamed during the run has its
 * last text.
 */
public final class RecordedDevice implements NameDirectory {
    /** Hitches beyond this number are counted, but their details are not kept. */
    private static final int MAX_HITCHES = 100_000;

    private record Versioned(int version, NameInfo info) {}

    final RecordedDraws draws = new RecordedDraws();

    /** The sequence numbers of the frames that were whole when the recording was last played. */
    LongSummaryStatistics played = new LongSummaryStatistics();

    /** How many frames the agent had written before the first one of this recording. */
    long firstSequence = Long.MAX_VALUE;

    private final RecordedRun run;
    private final int number;
    private final RecordedCpu cpu = new RecordedCpu();
    private final Map<Integer, Versioned> labels = new HashMap<>();
    private final Map<Long, RecordedHitch> hitches = new TreeMap<>();
    private final AsideSums aside = new AsideSums();
    private DeviceInfo info = new DeviceInfo("unknown device", "", 1, false, DeviceInfo.DEFAULT_API);
    private boolean hasAside;
    private long frames;
    private long passes;
    private long firstFrame = Long.MAX_VALUE;
    private long lastFrame;
    private long droppedFrames;
    private long hitchCount;

    RecordedDevice(RecordedRun run, int number) {
        this.run = run;
        this.number = number;
    }

    void describe(Fields event) {
        String api = Printed.line(event.added("api", DeviceInfo.DEFAULT_API));
        boolean calibrated = info.calibrated() || event.text("clock").equals("calibrated");
        // A recording's times are nanoseconds already, so the period is 1.
        info = new DeviceInfo(event.text("name"), event.text("driver"), 1, calibrated, api);
    }

    void addLabel(Fields event) {
        NameInfo name = new NameInfo(event.text("label"), event.text("nameSource"), event.text("callSite"));
        labels.merge(
                event.integer("labelId"),
                new Versioned(event.integer("version"), name),
                (one, other) -> one.version() > other.version() ? one : other);
    }

    void addFrame(Fields event) {
        frames++;
        passes += event.number("passes") + event.number("details");
        firstSequence = Math.min(firstSequence, event.number("sequence"));
        firstFrame = Math.min(firstFrame, event.number("frame"));
        lastFrame = Math.max(lastFrame, event.number("frame"));
    }

    void addDrop(Fields event) {
        droppedFrames += event.number("frames");
        lastFrame = Math.max(lastFrame, event.number("frame"));
    }

    void addAside(Fields event) {
        hasAside = true;
        aside.add(new AsideShare(
                event.integer("labelId"), event.text("kind"), event.number("passes"), event.number("durationNs")));
    }

    void addHitch(Fields event) {
        RecordedHitch hitch = new RecordedHitch(
                event.number("frame"),
                Report.ms(event.number("frameNs")),
                Report.ms(event.number("usualNs")),
                event.text("cause"),
                event.text("label"),
                event.integer("labelId"),
                Report.ms(event.number("causeNs")),
                event.locations());
        if (hitchCount++ < MAX_HITCHES) {
            hitches.put(hitch.frame(), hitch);
        }
    }

    /** Gives this device's frames to the visitor, in the order in which they were recorded. */
    public void play(Consumer<Frame> visitor) throws IOException {
        BiConsumer<RecordedDevice, Frame> own = (device, frame) -> {
            if (device.number == number) {
                visitor.accept(frame);
            }
        };
        run.play(own, pause -> {});
        if (played.getCount() == 0) {
            throw run.refusal("no whole frame of device " + number + " in it");
        }
    }

    /**
     * Finishes a tally of frames that were played. Those that are missing between them count as dropped, and one that
     * the recording's start or end cut in two does not.
     */
    public Report report(Tally tally) {
        long missing = played.getCount() == 0 ? 0 : played.getMax() - played.getMin() + 1 - played.getCount();
        tally.addDroppedFrames(droppedFrames + Math.max(0, missing));
        return tally.report(info.name(), info.api(), number, lastFrame);
    }

    /** Lists what was set aside, beside those entries of this device's totals that {@code oneOffs} names. */
    public Apart apart(Report totals, Set<String> oneOffs) {
        return aside.listWith(totals, oneOffs, this);
    }

    /** Divides the passes of this device's totals among their draws. Without {@code draws=on} they stay whole. */
    public DrawProfile profile(Report totals) {
        return draws.profile(totals, this::text);
    }

    public RecordedRun run() {
        return run;
    }

    public int number() {
        return number;
    }

    public RecordedCpu cpu() {
        return cpu;
    }

    public DeviceInfo info() {
        return info;
    }

    public String title() {
        return info.driver().isEmpty() ? info.name() : info.name() + " (" + info.driver() + ")";
    }

    /** Says whether the driver placed the GPU's times on the host's clock, or the agent estimated that. */
    public String clock() {
        return info.calibrated() ? "calibrated" : "estimated";
    }

    boolean hasWork() {
        return frames > 0 || hasAside;
    }

    public long frames() {
        return frames;
    }

    /** Returns the number of passes, parts and statistics in all frames together. */
    public long passes() {
        return passes;
    }

    public long firstFrame() {
        return frames == 0 ? 0 : firstFrame;
    }

    public long lastFrame() {
        return lastFrame;
    }

    /** Returns words that say how many frames are missing from the start of the run, or null if none is. */
    public @Nullable String lostStart() {
        return firstSequence == 0 || frames == 0
                ? null
                : "begins at frame " + Printed.count(firstFrame) + ": the "
                        + Printed.count(firstSequence, "frame", "frames")
                        + " recorded earlier fell to a size cap, or went to another recording";
    }

    public long hitchCount() {
        return hitchCount;
    }

    /** Returns the hitches in the order of their frames. */
    public List<RecordedHitch> hitches() {
        return List.copyOf(hitches.values());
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

    /** Returns the names of its passes and parts. */
    public Set<String> texts() {
        return labels.keySet().stream().map(this::text).collect(Collectors.toSet());
    }

    public String text(int id) {
        return label(id).text();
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
