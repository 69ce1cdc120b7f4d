package io.gpupass.publish.jfr;

import jdk.jfr.Description;
import jdk.jfr.Label;
import jdk.jfr.Name;

@Name("gpupass.Statistics")
@Label("GPU Pass Statistics")
@Description("Pipeline statistics of the pass with this index.")
final class StatisticsEvent extends GpuEvent {
    @Label("Device")
    int device;

    @Label("Frame")
    long frame;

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
