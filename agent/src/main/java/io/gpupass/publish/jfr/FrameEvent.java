package io.gpupass.publish.jfr;

import jdk.jfr.Description;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Timespan;

@Name("gpupass.Frame")
@Label("GPU Frame")
@Description("From the begin of its first pass to the end of its last.")
final class FrameEvent extends GpuEvent {
    @Label("Device")
    int device;

    @Label("Frame")
    long frame;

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
}
