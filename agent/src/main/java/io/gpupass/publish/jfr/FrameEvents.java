package io.gpupass.publish.jfr;

import io.gpupass.model.Frame;
import io.gpupass.model.Hitch;
import io.gpupass.model.HitchCause;
import io.gpupass.model.Pass;
import io.gpupass.model.Statistics;

/** Turns frames and hitches into events, on the writer's thread. */
final class FrameEvents {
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
