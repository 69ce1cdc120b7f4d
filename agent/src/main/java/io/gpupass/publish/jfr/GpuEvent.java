package io.gpupass.publish.jfr;

import java.util.List;
import jdk.jfr.Category;
import jdk.jfr.Event;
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
            DeviceEvent.class,
            LabelEvent.class,
            FrameEvent.class,
            PassEvent.class,
            PartEvent.class,
            StatisticsEvent.class,
            HitchEvent.class,
            DropEvent.class,
            AsideEvent.class,
            DrawEvents.NodeEvent.class,
            DrawEvents.ShareEvent.class);
}
