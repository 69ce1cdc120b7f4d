package io.gpupass.publish.jfr;

import io.gpupass.model.Pause;
import io.gpupass.timing.cpu.Activity;
import io.gpupass.timing.cpu.CpuShare;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import jdk.jfr.Description;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Timespan;

/** Writes the samples and pauses of one device's render thread. A stack is written once in each chunk that uses it. */
final class CpuEvents {
    @Name("gpupass.CpuStack")
    @Label("Render Thread Stack")
    static final class StackEvent extends GpuEvent {
        @Label("Key")
        long key;

        @Label("Call")
        String call = "";

        @Label("Stack")
        @Description("One frame a line, innermost first: class, method, file and line, between tabs.")
        String stack = "";
    }

    @Name("gpupass.CpuShare")
    @Label("Render Thread Samples")
    @Description("The samples of a stack since the last such event, or else those in one hitch.")
    static final class SamplesEvent extends GpuEvent {
        @Label("Key")
        long key;

        @Label("Last Frame")
        long lastFrame;

        @Label("Frame of the Hitch, or 0")
        long hitch;

        @Label("Sampled Time")
        @Timespan
        long durationNs;

        @Label("Samples")
        long samples;
    }

    @Name("gpupass.Pause")
    @Label("Render Thread Pause")
    @Description("The time in a frame for which the render thread waited for input.")
    static final class PauseEvent extends FrameEvents.InFrame {
        @Label("Waited")
        @Timespan
        long durationNs;

        @Label("Stack")
        String stack = "";
    }

    private final int device;
    private final Set<Long> written = ConcurrentHashMap.newKeySet();

    CpuEvents(int device) {
        this.device = device;
    }

    /** Call this at each edge of a chunk, since old chunks get dropped. */
    void forgetStacks() {
        written.clear();
    }

    void commit(List<CpuShare> shares, long lastFrame, long hitch) {
        for (CpuShare share : shares) {
            if (written.add(share.activity().key())) {
                commit(share.activity());
            }
            SamplesEvent event = new SamplesEvent();
            event.key = share.activity().key();
            event.lastFrame = lastFrame;
            event.hitch = hitch;
            event.durationNs = share.ns();
            event.samples = share.samples();
            event.commitFor(device);
        }
    }

    private void commit(Activity activity) {
        StackEvent event = new StackEvent();
        event.key = activity.key();
        event.call = activity.call();
        event.stack = activity.stack().recorded();
        event.commitFor(device);
    }

    void commit(Pause pause) {
        PauseEvent event = new PauseEvent();
        event.frame = pause.frame();
        event.durationNs = pause.ns();
        event.stack = String.join("\n", pause.stack());
        event.commitFor(device);
    }
}
