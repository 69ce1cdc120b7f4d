package io.gpupass.publish.jfr;

import jdk.jfr.Description;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Period;

@Name("gpupass.Device")
@Label("GPU Device")
@Description("A Vulkan device or an OpenGL context. Repeated in every chunk.")
@Period("everyChunk")
final class DeviceEvent extends GpuEvent {
    @Label("Format Version")
    int format;

    @Label("Device")
    int device;

    @Label("Name")
    String name = "";

    @Label("Driver")
    String driver = "";

    @Label("API")
    String api = "";

    @Label("Timestamp Period")
    double periodNs;

    @Label("Clock")
    String clock = "";
}
