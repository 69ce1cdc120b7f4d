package io.gpupass.publish.jfr;

import io.gpupass.model.Calls;
import io.gpupass.model.Frame;
import io.gpupass.model.Hitch;
import io.gpupass.model.HitchCause;
import io.gpupass.model.Pass;
import io.gpupass.model.Statistics;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Timespan;

/** Turns one frame, or its hitch, into events, on the writer's thread. */
final class FrameEvents {
    abstract static class InFrame extends GpuEvent {
        @Label("Frame")
        long frame;
    }

    abstract static class Labelled extends InFrame {
        @Label("Label")
        String label = "";

        @Label("Label Id")
        int labelId;
    }

    /** A pass, or a part of one. */
    abstract static class Timed extends Labelled {
        @Label("Pass Index")
        int index;

        @Label("Offset in Frame")
        @Timespan
        long startNs;

        @Label("GPU Time")
        @Timespan
        long durationNs;
    }

    @Name("gpupass.Frame")
    @Label("GPU Frame")
    @Description("From the begin of its first pass to the end of its last.")
    static final class FrameEvent extends InFrame {
        @Label("Sequence")
        long sequence;

        @Label("Passes")
        int passes;

        @Label("Part and Statistics Events")
        int details;

        @Label("Dropped Passes")
        int droppedPasses;

        @Label("Ended By")
        String endedBy = "";

        @Label("Span")
        @Timespan
        long spanNs;

        @Label("Busy")
        @Timespan
        long busyNs;

        @Label("Idle")
        @Timespan
        long idleNs;

        @Label("Wall Time")
        @Timespan
        long wallNs;

        @Label("Host Waited")
        @Timespan
        long waitNs;

        @Label("Host Presented")
        @Timespan
        long presentNs;

        @Label("Host Compiled")
        @Timespan
        long pipelineNs;

        @Label("Other Threads Compiled")
        @Timespan
        long otherPipelineNs;

        @Label("Host Slept or Other Threads Blocked")
        @Timespan
        long otherBlockedNs;

        @Label("Ended by the Host, after Start")
        @Timespan
        long hostEndNs;

        @Label("Clock Error")
        @Timespan
        long clockErrorNs;

        @Label("Calls Were Counted")
        boolean counted;

        @Label("Draws")
        long draws;

        @Label("Dispatches")
        long dispatches;

        @Label("Pipeline Binds")
        long pipelines;

        @Label("Texture Binds")
        long textures;

        @Label("Uploads")
        long uploads;

        @Label("Uploaded")
        @DataAmount
        long uploadedBytes;

        @Label("Read-backs")
        long readbacks;
    }

    @Name("gpupass.Pass")
    @Label("GPU Pass")
    @Description("One run of a pass.")
    static final class PassEvent extends Timed {
        @Label("Kind")
        String kind = "";

        @Label("Queue")
        int queue;

        @Label("Exclusive Time")
        @Timespan
        long exclusiveNs;

        @Label("Workgroups")
        long workgroups;

        @Label("Draws or Dispatches")
        int commands;

        @Label("Width")
        int width;

        @Label("Height")
        int height;
    }

    @Name("gpupass.Part")
    @Label("GPU Pass Part")
    @Description("A label region or subpass of the pass with this index.")
    static final class PartEvent extends Timed {}

    @Name("gpupass.Statistics")
    @Label("GPU Pass Statistics")
    @Description("Pipeline statistics of the pass with this index.")
    static final class StatisticsEvent extends InFrame {
        @Label("Pass Index")
        int index;

        @Label("Vertex Invocations")
        long vertexInvocations;

        @Label("Clipper Invocations")
        long clipperInvocations;

        @Label("Clipper Primitives")
        long clipperPrimitives;

        @Label("Fragment Invocations")
        long fragmentInvocations;

        @Label("Compute Invocations")
        long computeInvocations;
    }

    @Name("gpupass.Hitch")
    @Label("GPU Hitch")
    @Description("A frame far above the recent usual, and what took the time.")
    static final class HitchEvent extends Labelled {
        @Label("Frame Time")
        @Timespan
        long frameNs;

        @Label("Usual Frame Time")
        @Timespan
        long usualNs;

        @Label("Cause")
        String cause = "";

        @Label("Time of the Cause")
        @Timespan
        long causeNs;

        @Label("Stack of the Render Thread")
        @Description("One frame a line, innermost first.")
        String stack = "";
    }

    private final EventClock clock;
    private final DeviceEvents device;
    private final long number;

    /** How many part and statistics events of the frame the recording took. */
    private int details;

    FrameEvents(EventClock clock, DeviceEvents device, long number) {
        this.clock = clock;
        this.device = device;
        this.number = number;
    }

    void commit(Frame frame, GpuClock.Placement placement) {
        FrameEvent event = new FrameEvent();
        long startNanos = placement.originNanos()[0];
        for (long origin : placement.originNanos()) {
            startNanos = origin - startNanos < 0 ? origin : startNanos;
        }
        for (int index = 0; index < frame.passes().size(); index++) {
            Pass pass = frame.passes().get(index);
            long originNanos = placement.originNanos()[frame.originIndex(pass.queue())];
            commit(index, pass, originNanos);
        }
        event.details = details;
        event.sequence = device.sequence++;
        event.passes = frame.passes().size();
        event.droppedPasses = frame.droppedPasses();
        event.endedBy = frame.endedBy().text();
        event.spanNs = frame.spanNs();
        event.busyNs = frame.busyNs();
        event.idleNs = frame.idleNs();
        event.wallNs = frame.host().wallNs();
        event.waitNs = frame.host().waitNs();
        event.presentNs = frame.host().presentNs();
        event.pipelineNs = frame.host().pipelineNs();
        event.otherPipelineNs = frame.host().otherPipelineNs();
        event.otherBlockedNs = frame.host().otherBlockedNs();
        event.hostEndNs = frame.host().endNanos() - startNanos;
        event.clockErrorNs = placement.errorNs();
        Calls calls = frame.calls();
        event.counted = calls.wereCounted();
        event.draws = calls.draws();
        event.dispatches = calls.dispatches();
        event.pipelines = calls.pipelines();
        event.textures = calls.textures();
        event.uploads = calls.uploads();
        event.uploadedBytes = calls.uploadedBytes();
        event.readbacks = calls.readbacks();
        commitAt(event, startNanos, frame.spanNs());
    }

    private void commit(int index, Pass pass, long originNanos) {
        PassEvent event = new PassEvent();
        event.kind = pass.kind().text();
        event.queue = pass.queue();
        event.exclusiveNs = pass.exclusiveNs();
        event.workgroups = pass.workgroups();
        event.commands = pass.commands();
        event.width = pass.width();
        event.height = pass.height();
        commit(event, index, pass.label(), originNanos, pass.startNs(), pass.durationNs());
        for (Pass.Part part : pass.parts()) {
            PartEvent detail = new PartEvent();
            commit(detail, index, part.label(), originNanos, part.startNs(), part.durationNs());
            details += detail.isEnabled() ? 1 : 0;
        }
        Statistics statistics = pass.statistics();
        if (statistics != null) {
            StatisticsEvent detail = new StatisticsEvent();
            detail.index = index;
            detail.vertexInvocations = statistics.vertexInvocations();
            detail.clipperInvocations = statistics.clipperInvocations();
            detail.clipperPrimitives = statistics.clipperPrimitives();
            detail.fragmentInvocations = statistics.fragmentInvocations();
            detail.computeInvocations = statistics.computeInvocations();
            commitAt(detail, originNanos + pass.startNs(), pass.durationNs());
            details += detail.isEnabled() ? 1 : 0;
        }
    }

    private void commit(Timed event, int index, int label, long originNanos, long startNs, long durationNs) {
        event.index = index;
        event.label = device.text(label);
        event.labelId = label;
        event.startNs = startNs;
        event.durationNs = durationNs;
        commitAt(event, originNanos + startNs, durationNs);
    }

    private void commitAt(InFrame event, long startNanos, long durationNs) {
        event.frame = number;
        clock.place(event, startNanos, durationNs);
        event.commitFor(device.number);
    }

    void commit(Hitch hitch) {
        HitchEvent event = new HitchEvent();
        event.frameNs = hitch.frameNs();
        event.usualNs = hitch.usualNs();
        event.cause = hitch.cause().text();
        event.label = hitch.label();
        event.labelId = hitch.cause() == HitchCause.PASS ? device.idOf(hitch.label()) : -1;
        event.causeNs = hitch.causeNs();
        event.stack = String.join("\n", hitch.stack());
        commitAt(event, hitch.endNanos() - hitch.frameNs(), hitch.frameNs());
    }
}
