package io.gpupass.publish.jfr;

import jdk.jfr.Description;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Timespan;

@Name("gpupass.Pass")
@Label("GPU Pass")
@Description("One run of a pass.")
final class PassEvent extends GpuEvent {
    @Label("Device")
    int device;

    @Label("Frame")
    long frame;

    @Label("Index")
    int index;

    @Label("Label")
    String label = "";

    @Label("Label Id")
    int labelId;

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
}
