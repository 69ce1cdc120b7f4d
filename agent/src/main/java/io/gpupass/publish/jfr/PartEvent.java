package io.gpupass.publish.jfr;

import jdk.jfr.Description;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Timespan;

@Name("gpupass.Part")
@Label("GPU Pass Part")
@Description("A label region or subpass of the pass with this index.")
final class PartEvent extends GpuEvent {
    @Label("Device")
    int device;

    @Label("Frame")
    long frame;

    @Label("Pass Index")
    int index;

    @Label("Label")
    String label = "";

    @Label("Label Id")
    int labelId;

    @Label("Offset in Frame")
    @Timespan
    long startNs;

    @Label("GPU Time")
    @Timespan
    long durationNs;
}
