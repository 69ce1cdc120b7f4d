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

/** Turns frames and hitches into events, on the writer's thread. */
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
    static final class PassEvent extends Labelled {
        @Label("Index")
        int index;

        @Label("Kind")
        String kind = "";

        @Label("Queue")
        int queue;

        @Label("Offset in Frame")
        @Timespan
        long startNs;

        @Label("GPU Time")
        @Timespan
        long durationNs;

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
    static final class PartEvent extends Labelled {
        @Label("Pass Index")
        int index;

        @Label("Offset in Frame")
        @Timespan
        long startNs;

        @Label("GPU Time")
        @Timespan
        long durationNs;
    }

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

    private FrameEvents() {}

    static void commit(EventClock clock, DeviceEvents device, Frame frame, GpuClock.Placement placement) {
        FrameEvent event = new FrameEvent();
        long startNanos = placement.originNanos()[0];
        for (long origin : placement.originNanos()) {
            startNanos = origin - startNanos < 0 ? origin : startNanos;
        }
        for (int index = 0; index < frame.passes().size(); index++) {
            Pass pass = frame.passes().get(index);
            long originNanos = placement.originNanos()[frame.originIndex(pass.queue())];
            event.details += commit(clock, device, frame.number(), index, pass, originNanos);
        }
        event.device = device.number;
        event.frame = frame.number();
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
        clock.commit(event, startNanos, frame.spanNs());
    }

    /** Returns how many part and statistics events the recording took. */
    private static int commit(
            EventClock clock, DeviceEvents device, long frame, int index, Pass pass, long originNanos) {
        PassEvent event = new PassEvent();
        event.device = device.number;
        event.frame = frame;
        event.index = index;
        event.label = device.text(pass.label());
        event.labelId = pass.label();
        event.kind = pass.kind().text();
        event.queue = pass.queue();
        event.startNs = pass.startNs();
        event.durationNs = pass.durationNs();
        event.exclusiveNs = pass.exclusiveNs();
        event.workgroups = pass.workgroups();
        event.commands = pass.commands();
        event.width = pass.width();
        event.height = pass.height();
        clock.commit(event, originNanos + pass.startNs(), pass.durationNs());

        int details = 0;
        for (Pass.Part part : pass.parts()) {
            PartEvent detail = new PartEvent();
            detail.device = device.number;
            detail.frame = frame;
            detail.index = index;
            detail.label = device.text(part.label());
            detail.labelId = part.label();
            detail.startNs = part.startNs();
            detail.durationNs = part.durationNs();
            clock.commit(detail, originNanos + part.startNs(), part.durationNs());
            details += detail.isEnabled() ? 1 : 0;
        }
        Statistics statistics = pass.statistics();
        if (statistics != null) {
            StatisticsEvent detail = new StatisticsEvent();
            detail.device = device.number;
            detail.frame = frame;
            detail.index = index;
            detail.vertexInvocations = statistics.vertexInvocations();
            detail.clipperInvocations = statistics.clipperInvocations();
            detail.clipperPrimitives = statistics.clipperPrimitives();
            detail.fragmentInvocations = statistics.fragmentInvocations();
            detail.computeInvocations = statistics.computeInvocations();
            clock.commit(detail, originNanos + pass.startNs(), pass.durationNs());
            details += detail.isEnabled() ? 1 : 0;
        }
        return details;
    }

    static void commit(EventClock clock, DeviceEvents device, Hitch hitch) {
        HitchEvent event = new HitchEvent();
        event.device = device.number;
        event.frame = hitch.frame();
        event.frameNs = hitch.frameNs();
        event.usualNs = hitch.usualNs();
        event.cause = hitch.cause().text();
        event.label = hitch.label();
        event.labelId = hitch.cause() == HitchCause.PASS ? device.idOf(hitch.label()) : -1;
        event.causeNs = hitch.causeNs();
        event.stack = String.join("\n", hitch.stack());
        clock.commit(event, hitch.endNanos() - hitch.frameNs(), hitch.frameNs());
    }
}
