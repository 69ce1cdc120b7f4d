package io.gpupass.publish.jfr;

import jdk.jfr.Description;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Timespan;

@Name("gpupass.SetAside")
@Label("GPU Work Outside Frames")
@Description("Passes that belong to no frame, such as loading work. Those that were not timed have the label id -1.")
final class AsideEvent extends GpuEvent {
    @Label("Device")
    int device;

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
