package io.gpupass.bench.hooks;

import io.gpupass.bench.workload.Shape;
import io.gpupass.model.DeviceInfo;
import io.gpupass.options.Options;
import io.gpupass.stacks.Stacks;
import io.gpupass.stream.Event;
import io.gpupass.stream.Marker;
import io.gpupass.stream.SubmitResult;
import io.gpupass.vulkan.DeviceCapture;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.DeviceTraits;
import io.gpupass.vulkan.driver.Driver;
import io.gpupass.vulkan.driver.QueueFamily;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.lwjgl.system.MemoryUtil;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The one device that all threads of a benchmark use. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class SharedDevice {
    @Param({"30", "2560"})
    public int passes;

    @Param({"true", "false"})
    public boolean labelled;

    final IdleGpu gpu = new IdleGpu();
    final long renderPass = gpu.newHandle();
    final long framebuffer = gpu.newHandle();
    final long pipeline = gpu.newHandle();
    DeviceCapture capture;
    long[] labels;

    private final SubmitResult submit = new SubmitResult();
    private final Marker marker = new Marker();
    private final Function<Event.Kind, Event> reused =
            Map.of(Event.Kind.SUBMIT, submit, Event.Kind.MARKER, marker)::get;
    private long awaitedFrames;

    @Setup
    public void create() {
        String limits = "queries=" + Math.max(512, 2 * passes) + ",slots=" + Options.MAX_SLOTS;
        var family = new QueueFamily(0, true, true, Long.SIZE);
        var traits = new DeviceTraits(
                new DeviceInfo("idle", "", 1, true),
                List.of(family),
                Driver.NEVER_BLOCKS,
                true,
                false,
                true,
                false,
                false,
                false);
        var reporter = new StrictReporter();
        Options options = Options.parse(limits, Map.of());
        capture = new DeviceCapture(
                new DeviceContext(gpu, traits, options, reporter, MemoryUtil::memGetByte, Stacks::walk), reporter);
        capture.context.objects.createdRenderPass(renderPass, 1, false);
        capture.context.objects.createdFramebuffer(framebuffer, new long[0], 256, 256);
        labels = IntStream.range(0, labelled ? passes : 0)
                .mapToLong(pass -> MemoryUtil.memAddress(MemoryUtil.memUTF8(Shape.label(pass))))
                .toArray();
    }

    /** Empties the stream in the timing thread's stead, since nothing may be lost however fast frames come. */
    synchronized void drain(int submittedFrames) {
        awaitedFrames += submittedFrames;
        for (Event event = capture.events().poll(reused);
                event != null;
                event = capture.events().poll(reused)) {
            if (event instanceof SubmitResult) {
                if (submit.timed.size() != passes || submit.droppedPasses > 0) {
                    throw new IllegalStateException("A frame had " + submit.timed.size() + " timed passes");
                }
                awaitedFrames--;
            }
        }
    }

    @TearDown
    public void checkNothingWasLost() {
        capture.finish();
        drain(0);
        if (awaitedFrames != 0) {
            throw new IllegalStateException(awaitedFrames + " frames never arrived");
        }
    }
}
