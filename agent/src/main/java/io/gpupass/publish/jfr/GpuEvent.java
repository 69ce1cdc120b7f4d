package io.gpupass.publish.jfr;

import java.util.List;
import jdk.jfr.Category;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.StackTrace;

/**
 * The events are the file format, which docs/reference.md describes. Fields and events may be added; {@link #FORMAT}
 * rises only for a change that an older reader would misread. Using a subclass starts Flight Recorder.
 */
@Category("GPU")
@StackTrace(false)
abstract class GpuEvent extends Event {
    static final int FORMAT = 1;

    static final List<Class<? extends GpuEvent>> TYPES = List.of(
            DeviceEvents.DeviceEvent.class,
            DeviceEvents.LabelEvent.class,
            FrameEvents.FrameEvent.class,
            FrameEvents.PassEvent.class,
            FrameEvents.PartEvent.class,
            FrameEvents.StatisticsEvent.class,
            FrameEvents.HitchEvent.class,
            DeviceEvents.DropEvent.class,
            DeviceEvents.AsideEvent.class,
            MemoryEvents.TotalsEvent.class,
            MemoryEvents.StackEvent.class,
            CpuEvents.StackEvent.class,
            CpuEvents.SamplesEvent.class,
            CpuEvents.PauseEvent.class,
            DrawEvents.NodeEvent.class,
            DrawEvents.ShareEvent.class);

    @Label("Device")
    int device;

    final void commitFor(int number) {
        device = number;
        commit();
    }
}
