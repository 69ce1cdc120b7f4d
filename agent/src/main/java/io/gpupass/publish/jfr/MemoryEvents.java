package io.gpupass.publish.jfr;

import io.gpupass.memory.LiveObjects;
import io.gpupass.memory.StackMemory;
import io.gpupass.model.MemoryReport;
import io.gpupass.model.MemorySample;
import java.util.ArrayList;
import java.util.List;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Label;
import jdk.jfr.Name;

/** Writes the program's GPU memory. The latest figures are repeated in every chunk, since old chunks get dropped. */
final class MemoryEvents {
    abstract static class Amounts extends GpuEvent {
        @Label("Live")
        @DataAmount
        long liveBytes;

        @Label("Peak")
        @DataAmount
        long peakBytes;

        @Label("Live Objects")
        long liveObjects;
    }

    @Name("gpupass.Memory")
    @Label("GPU Memory")
    @Description("The totals of all devices at the end of a frame. They hold until the next such event.")
    static final class TotalsEvent extends Amounts {
        @Label("Frames Ended")
        long frames;

        @Label("In Host Memory")
        @DataAmount
        long hostBytes;

        @Label("Driver's Budget")
        @DataAmount
        long budgetBytes;

        @Label("Driver's Use")
        @DataAmount
        long usedBytes;
    }

    @Name("gpupass.MemoryStack")
    @Label("GPU Memory of a Stack")
    @Description("One stack's objects of one kind, as the last frame left them. The highest version holds.")
    static final class StackEvent extends Amounts {
        @Label("Stack Id")
        int stackId;

        @Label("Version")
        long version;

        @Label("Kind")
        String kind = "";

        @Label("Stack")
        @Description("A line for each frame, innermost first: class, method, file and line, with tabs between them."
                + " It is empty if the chunk has it already.")
        String stack = "";

        @Label("Debug Name")
        String name = "";

        @Label("Growing")
        boolean growing;

        @Label("Bytes a Frame")
        double bytesPerFrame;

        @Label("Made After Loading and Not Freed")
        @DataAmount
        long keptBytes;

        @Label("Objects Made After Loading and Not Freed")
        long keptObjects;
    }

    private final LiveObjects objects;
    private List<StackMemory> written = new ArrayList<>();
    private MemorySample latest = new MemorySample(0, 0, 0, 0, 0);
    private long version;
    private long stacksNanos = System.nanoTime();

    MemoryEvents(LiveObjects objects) {
        this.objects = objects;
    }

    /** Takes the samples on the timing thread, and leaves the rest to the worker. */
    void addTo(JfrSink sink, boolean last) {
        long frames = objects.frame();
        List<MemorySample> samples = objects.takeSamples();
        boolean withStacks = last || System.nanoTime() - stacksNanos >= JfrSink.SUMS_EVERY_NS;
        stacksNanos = withStacks ? System.nanoTime() : stacksNanos;
        if (withStacks || !samples.isEmpty()) {
            sink.add(1 + samples.size(), () -> {
                commit(samples, frames);
                if (withStacks) {
                    commitState(false);
                }
            });
        }
    }

    /** Writes all again for a new chunk, unless nothing has been written yet. */
    synchronized void repeat() {
        if (version > 0) {
            commitState(true);
        }
    }

    /** @param frames how many had ended before the samples were taken, so that the last one holds until then */
    private synchronized void commit(List<MemorySample> samples, long frames) {
        MemoryReport now = objects.totals();
        for (MemorySample sample : samples) {
            latest = sample;
            commitLatest(now);
        }
        if (frames == 0) {
            latest = new MemorySample(0, now.liveBytes(), now.hostBytes(), now.peakBytes(), now.liveObjects());
        } else if (frames > latest.frame()) {
            latest = new MemorySample(
                    frames, latest.liveBytes(), latest.hostBytes(), latest.peakBytes(), latest.liveObjects());
        }
    }

    /** Writes the latest totals, and the stacks that have changed or, with {@code all}, every stack. */
    private synchronized void commitState(boolean all) {
        commitLatest(objects.totals());
        List<StackMemory> stacks = objects.stacks(true);
        version++;
        for (StackMemory each : stacks) {
            boolean describe = all || each.id() >= written.size();
            if (describe || !each.equals(written.get(each.id()))) {
                commit(each, describe);
            }
        }
        written = stacks;
    }

    private void commitLatest(MemoryReport now) {
        TotalsEvent event = new TotalsEvent();
        event.frames = latest.frame();
        event.liveBytes = latest.liveBytes();
        event.hostBytes = latest.hostBytes();
        event.peakBytes = latest.peakBytes();
        event.liveObjects = latest.liveObjects();
        event.budgetBytes = now.budgetBytes();
        event.usedBytes = now.usedBytes();
        event.commit();
    }

    private void commit(StackMemory memory, boolean describe) {
        StackEvent event = new StackEvent();
        event.stackId = memory.id();
        event.version = version;
        event.kind = memory.kind();
        if (describe) {
            event.stack = memory.stack().recorded();
        }
        event.name = memory.name();
        event.liveBytes = memory.bytes();
        event.liveObjects = memory.objects();
        event.peakBytes = memory.peakBytes();
        event.growing = memory.growing();
        event.bytesPerFrame = memory.bytesPerFrame();
        event.keptBytes = memory.keptBytes();
        event.keptObjects = memory.keptObjects();
        event.commit();
    }
}
