package io.gpupass.bench.workload;

import io.gpupass.bench.workload.Shape.Recording;
import io.gpupass.it.kit.Device;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The frame loop. */
public final class Renderer implements FrameLoop {
    public static final int IN_FLIGHT = 3;

    private final Runnable destroy;
    private final Device device;
    private final Shape shape;
    private final Meter meter;
    private final Pass work;
    private final @Nullable Timestamps timestamps;
    private final @Nullable Swapchain swapchain;
    private final Slot[] slots = new Slot[IN_FLIGHT];
    private final Crew crew;
    private long frames;
    private long lastFrameToRecord = IN_FLIGHT;

    public Renderer(Device device, Shape shape, Stamps stamps, boolean labelled, Meter meter) {
        this(
                device,
                shape,
                stamps,
                labelled,
                meter,
                () -> shape.compute()
                        ? new ComputePass(device, shape.sizePx())
                        : new RasterPass(device, shape.sizePx()));
    }

    /** A frame whose one labelled pass is the landscape. */
    public Renderer(Device device, Landscape landscape, Stamps stamps, Meter meter) {
        this(
                device,
                new Shape(1, Landscape.SIZE_PX, false, false, Recording.RESET_POOL, 1, false),
                stamps,
                true,
                meter,
                () -> new LandscapePass(device, landscape));
    }

    private Renderer(Device device, Shape shape, Stamps stamps, boolean labelled, Meter meter, Supplier<Pass> pass) {
        this.device = device;
        this.shape = shape;
        this.meter = meter;
        destroy = device.mark();
        work = pass.get();
        timestamps = stamps == Stamps.NONE ? null : new Timestamps(device, shape, stamps);
        for (int i = 0; i < IN_FLIGHT; i++) {
            slots[i] = new Slot(device, shape, i);
        }
        swapchain = shape.present() ? new Swapchain(device) : null;
        Recorder recorder = new Recorder(device, shape, work, timestamps, labelled);
        crew = new Crew(shape.threads(), thread -> {
            meter.start(thread);
            recorder.record(slot(), thread);
            meter.stop(thread);
        });
    }

    /** Sets the shader's loop count, which has even a program that records once record again. */
    @Override
    public void setSteps(int steps) {
        work.setSteps(steps);
        lastFrameToRecord = frames + IN_FLIGHT;
    }

    /** Waits for the oldest frame in flight, then records and submits a new one. */
    @Override
    public void frame() {
        Slot slot = slot();
        finish(slot);
        if (shape.recording() != Recording.ONCE || frames < lastFrameToRecord) {
            crew.run();
        }
        if (swapchain != null) {
            swapchain.acquire(slot);
        }
        meter.start(0);
        slot.submit();
        meter.stop(0);
        if (swapchain != null) {
            swapchain.present();
        }
        frames++;
    }

    @Override
    public void drain() {
        for (Slot slot : slots) {
            finish(slot);
        }
    }

    /** From now on each pass, which must be a render pass, also draws {@link Sprites}. */
    public void addSprites() {
        ((RasterPass) work).addSprites();
    }

    /** Frames submitted so far. */
    public long frames() {
        return frames;
    }

    @Override
    public double[] takePassNs() {
        drain();
        return timestamps == null ? new double[0] : timestamps.takePassNs();
    }

    @Override
    public Thread[] threads() {
        return crew.threads();
    }

    private Slot slot() {
        return slots[(int) (frames % IN_FLIGHT)];
    }

    private void finish(Slot slot) {
        if (slot.await(meter) && timestamps != null) {
            meter.start(0);
            timestamps.read(slot.index);
            meter.stop(0);
        }
    }

    @Override
    public void close() {
        crew.close();
        device.waitIdle();
        destroy.run();
    }
}
