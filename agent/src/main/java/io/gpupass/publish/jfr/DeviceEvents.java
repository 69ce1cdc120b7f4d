package io.gpupass.publish.jfr;

import io.gpupass.model.DeviceInfo;
import io.gpupass.model.DrawSource;
import io.gpupass.model.NameDirectory;
import io.gpupass.model.NameInfo;
import io.gpupass.timing.stats.AsideShare;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import jdk.jfr.Description;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Period;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

/**
 * Writes the events that describe a device and its names. They are repeated in every chunk, since old chunks get
 * dropped.
 */
final class DeviceEvents {
    @Name("gpupass.Device")
    @Label("GPU Device")
    @Description("A Vulkan device, or the OpenGL contexts of one GPU. Repeated in every chunk.")
    @Period("everyChunk")
    static final class DeviceEvent extends GpuEvent {
        @Label("Format Version")
        int format;

        @Label("Name")
        String name = "";

        @Label("Driver")
        String driver = "";

        @Label("API")
        String api = "";

        @Label("Timestamp Period")
        double periodNs;

        @Label("Clock")
        String clock = "";
    }

    @Name("gpupass.Label")
    @Label("GPU Label")
    @Description("What a label id stands for. The highest version holds for the whole run.")
    static final class LabelEvent extends GpuEvent {
        @Label("Label Id")
        int labelId;

        @Label("Version")
        int version;

        @Label("Label")
        String label = "";

        @Label("Name Source")
        String nameSource = "";

        @Label("Call Site")
        String callSite = "";
    }

    @Name("gpupass.Drop")
    @Label("GPU Dropped Frames")
    @Description("Frames that were not timed (capture), or timed and not written (recorder).")
    static final class DropEvent extends GpuEvent {
        @Label("Last Frame")
        long frame;

        @Label("Frames")
        long frames;

        @Label("Dropped By")
        String cause = "";
    }

    @Name("gpupass.SetAside")
    @Label("GPU Work Outside Frames")
    @Description(
            "Passes that belong to no frame, such as loading work. Those that were not timed have the label id -1.")
    static final class AsideEvent extends GpuEvent {
        @Label("Label")
        String label = "";

        @Label("Label Id")
        int labelId;

        @Label("Kind")
        String kind = "";

        @Label("Passes")
        long passes;

        @Label("GPU Time")
        @Timespan
        long durationNs;
    }

    final int number;

    final CpuEvents cpu;
    final DrawEvents draws;

    /** Frames that did not fit into the queue and are not yet counted in the recording. */
    final AtomicLong overflowed = new AtomicLong();

    /** Frames that capture dropped and that are not yet counted in the recording. */
    final AtomicLong dropped = new AtomicLong();

    /** Passes that were set aside, did not fit into the queue, and are not yet counted in the recording. */
    final AtomicLong overflowedAside = new AtomicLong();

    volatile long lastFrame;
    volatile boolean calibrated;

    /** Numbers the frame events, so that a reader can tell a missing frame from a late one. Only the writer uses it. */
    long sequence;

    private final DeviceInfo info;
    private final NameDirectory directory;
    private final List<NameInfo> labels = new ArrayList<>();
    private int directoryVersion;
    private int version;

    DeviceEvents(int number, DeviceInfo info, NameDirectory directory, @Nullable DrawSource source) {
        draws = new DrawEvents(number, source);
        cpu = new CpuEvents(number);
        this.number = number;
        this.info = info;
        this.directory = directory;
    }

    synchronized String text(int id) {
        while (labels.size() <= id) {
            labels.add(directory.label(labels.size()));
            commitLabel(labels.size() - 1);
        }
        return labels.get(id).text();
    }

    /** Returns -1 for a text that no id has. */
    synchronized int idOf(String text) {
        return labels.stream().map(NameInfo::text).toList().indexOf(text);
    }

    synchronized void commitChanges() {
        int current = directory.version();
        if (current != directoryVersion) {
            directoryVersion = current;
            version++;
            for (int id = 0; id < labels.size(); id++) {
                NameInfo now = directory.label(id);
                if (!labels.set(id, now).equals(now)) {
                    commitLabel(id);
                }
            }
        }
        commitDrops(dropped, "capture");
        commitDrops(overflowed, "recorder");
        long aside = overflowedAside.getAndSet(0);
        if (aside > 0) {
            commitAside(AsideShare.untimed(aside));
        }
    }

    synchronized void commitAll() {
        cpu.forgetStacks();
        DeviceEvent event = new DeviceEvent();
        event.format = GpuEvent.FORMAT;
        event.name = info.name();
        event.api = info.api();
        event.driver = info.driver();
        event.periodNs = info.periodNs();
        event.clock = calibrated ? "calibrated" : "estimated";
        event.commitFor(number);
        for (int id = 0; id < labels.size(); id++) {
            commitLabel(id);
        }
        draws.commitNodes();
        commitChanges();
    }

    synchronized void commitAside(AsideShare share) {
        AsideEvent event = new AsideEvent();
        event.label = share.label() == AsideShare.UNTIMED ? "" : text(share.label());
        event.labelId = share.label();
        event.kind = share.kind();
        event.passes = share.passes();
        event.durationNs = share.durationNs();
        event.commitFor(number);
    }

    private void commitLabel(int id) {
        LabelEvent event = new LabelEvent();
        event.labelId = id;
        event.version = version;
        event.label = labels.get(id).text();
        event.nameSource = labels.get(id).nameSource();
        event.callSite = labels.get(id).callSite();
        event.commitFor(number);
    }

    private void commitDrops(AtomicLong count, String cause) {
        long frames = count.getAndSet(0);
        if (frames > 0) {
            DropEvent event = new DropEvent();
            event.frame = lastFrame;
            event.frames = frames;
            event.cause = cause;
            event.commitFor(number);
        }
    }
}
