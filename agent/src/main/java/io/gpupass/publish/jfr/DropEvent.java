package io.gpupass.publish.jfr;

import jdk.jfr.Description;
import jdk.jfr.Label;
import jdk.jfr.Name;

@Name("gpupass.Drop")
@Label("GPU Dropped Frames")
@Description("Frames that were not timed (capture), or timed and not written (recorder).")
final class DropEvent extends GpuEvent {
    @Label("Device")
    int device;

    @Label("Last Frame")
    long frame;

    @Label("Frames")
    long frames;

    @Label("Dropped By")
    String cause = "";
}
