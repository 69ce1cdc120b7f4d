package io.gpupass.publish.jfr;

import jdk.jfr.Description;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Timespan;

@Name("gpupass.Hitch")
@Label("GPU Hitch")
@Description("A frame far above the recent usual, and what took the time.")
final class HitchEvent extends GpuEvent {
    @Label("Device")
    int device;

    @Label("Frame")
    long frame;

    @Label("Frame Time")
    @Timespan
    long frameNs;

    @Label("Usual Frame Time")
    @Timespan
    long usualNs;

    @Label("Cause")
    String cause = "";

    @Label("Label")
    String label = "";

    @Label("Label Id")
    int labelId;

    @Label("Time of the Cause")
    @Timespan
    long causeNs;

    @Label("Stack of the Render Thread")
    @Description("One frame a line, innermost first.")
    String stack = "";
}
