package io.gpupass.publish.jfr;

import jdk.jfr.Description;
import jdk.jfr.Label;
import jdk.jfr.Name;

@Name("gpupass.Label")
@Label("GPU Label")
@Description("What a label id stands for. The highest version holds for the whole run.")
final class LabelEvent extends GpuEvent {
    @Label("Device")
    int device;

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
