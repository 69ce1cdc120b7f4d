package io.gpupass.bench.worker;

import static java.util.Objects.requireNonNull;

import io.gpupass.bench.workload.BusyThread;
import io.gpupass.bench.workload.Churn;
import io.gpupass.bench.workload.EsRenderer;
import io.gpupass.bench.workload.FrameLoop;
import io.gpupass.bench.workload.GlRenderer;
import io.gpupass.bench.workload.Gpus;
import io.gpupass.bench.workload.Landscape;
import io.gpupass.bench.workload.Renderer;
import io.gpupass.bench.workload.Shape;
import io.gpupass.bench.workload.SlowProgram;
import io.gpupass.bench.workload.Stamps;
import io.gpupass.it.kit.Buffer;
import io.gpupass.it.kit.Device;
import java.io.IOException;
import java.util.Arrays;
import javax.management.JMException;
import org.jspecify.annotations.Nullable;
import org.lwjgl.vulkan.VK10;

/** The measured program as the driver sees it: one device, and one renderer at a time. */
public final class Host {
    private static final int MIN_FRAMES = 3;
    private static final int MAX_STEPS = 1 << 20;
    private static final long CALIBRATION_NS = 20_000_000;

    private final DriverMemory driverMemory = new DriverMemory();
    private @Nullable Device device;
    private @Nullable FrameLoop renderer;
    private @Nullable BusyThread busy;
    private @Nullable SlowProgram slow;
    private ThreadMeter meter = new ThreadMeter(1);
    private int passesPerFrame;
    private int frameEndsPerFrame;
    private long submittedPasses;
    private long frameEnds;
    private boolean paused;

    /** Returns the names of the device and its driver. */
    public String open(boolean present) {
        device = Gpus.setup(present).open();
        return Gpus.describe(device);
    }

    public boolean openVulkan10(boolean present) {
        device = Gpus.setup(present).api(VK10.VK_API_VERSION_1_0).open();
        return true;
    }

    /** Opens a device whose allocations are counted; false if this driver's objects do not show in the count. */
    public boolean openCounted() {
        device = Gpus.setup(false).allocator(driverMemory.callbacks()).open();
        return driverMemory.sees(device.vk());
    }

    /** Replaces the renderer, with its target, pipeline, command pools and command buffers. */
    public boolean build(Shape shape, Stamps stamps, boolean labelled) {
        if (renderer != null) {
            renderer.close();
        }
        meter = new ThreadMeter(shape.threads());
        renderer = new Renderer(requireNonNull(device), shape, stamps, labelled, meter);
        passesPerFrame = shape.passes();
        frameEndsPerFrame = shape.present() ? 1 : shape.submits();
        return true;
    }

    /** Replaces the renderer with one that draws the landscape, and runs it until its pipeline of frames is full. */
    public boolean build(Landscape landscape, Stamps stamps, int steps) {
        if (renderer != null) {
            renderer.close();
        }
        meter = new ThreadMeter(1);
        renderer = new Renderer(requireNonNull(device), landscape, stamps, meter);
        passesPerFrame = landscape.passes();
        frameEndsPerFrame = 1;
        return run(steps, Renderer.IN_FLIGHT);
    }

    /** Plays the program that its render thread limits. A frame comes first that holds the wait for this request. */
    public double[] playBusy(long durationNs, boolean afterReset) throws JMException {
        busy = busy != null ? busy : new BusyThread();
        busy.play(0);
        if (afterReset) {
            new AgentBean().reset();
        }
        return busy.play(durationNs);
    }

    public double cpuPercent(String method) throws JMException {
        return new AgentBean().cpuPercent(method);
    }

    /** Replaces the renderer with one for OpenGL, which has a context of its own and needs no device. */
    public boolean buildOpenGl(Shape shape, int emptyDraws, Stamps stamps, boolean labelled) {
        if (renderer != null) {
            renderer.close();
        }
        renderer = new GlRenderer(shape, emptyDraws, stamps, labelled, meter);
        passesPerFrame = shape.passes();
        frameEndsPerFrame = 1;
        return true;
    }

    public boolean buildOpenGlEs(Shape shape, Stamps stamps) {
        renderer = new EsRenderer(shape, stamps);
        passesPerFrame = shape.passes();
        frameEndsPerFrame = 1;
        return true;
    }

    /** The renderer must be the one for OpenGL. */
    public boolean hideTimestamps() {
        ((GlRenderer) renderer()).hideTimestamps();
        return true;
    }

    public int buildSlow(int steps) {
        slow = new SlowProgram();
        return slow.load(steps);
    }

    public double[] playSlow(SlowProgram.Kind kind, SlowProgram.Timing timing, long durationNs) {
        return requireNonNull(slow).play(kind, timing, durationNs);
    }

    /** Some frames come first that hold the wait for this request. */
    public Verdict judgeSlow(SlowProgram.Kind kind, long durationNs) throws JMException {
        playSlow(kind, SlowProgram.Timing.AGENT, 0);
        AgentBean bean = new AgentBean();
        bean.reset();
        return bean.verdict(SlowProgram.PASSES, playSlow(kind, SlowProgram.Timing.AGENT, durationNs));
    }

    /** Returns the mean time of the first pass over this long, by the program's own timestamps. */
    public double passNs(long durationNs) {
        takePassNs();
        runFor(durationNs, MIN_FRAMES);
        return takePassNs()[0];
    }

    /** Returns how long the program's threads take to record and submit each of this many frames. */
    public double[] busyNsOfFrames(int frames) {
        double[] busyNs = new double[frames];
        for (int i = 0; i < frames; i++) {
            long before = meter.busyNs();
            frame();
            busyNs[i] = (double) (meter.busyNs() - before);
        }
        renderer().drain();
        return busyNs;
    }

    /** Clears the agent's totals once it has caught up. */
    public boolean resetTotals() throws JMException, InterruptedException {
        totals(true);
        new AgentBean().reset();
        frameEnds = 0;
        submittedPasses = 0;
        return true;
    }

    /** Returns how the agent divides the pass with this label. */
    public DrawShares drawShares(String pass) throws JMException, InterruptedException {
        totals(true);
        return new AgentBean().drawShares(pass);
    }

    public boolean run(int steps, int frames) {
        renderer().setSteps(steps);
        for (int i = 0; i < frames; i++) {
            frame();
        }
        renderer().drain();
        return true;
    }

    /** Times frames while the pipeline of frames is full: neither its filling nor its draining counts. */
    public Sample turn(long durationNs) {
        runFor(durationNs / 10, Renderer.IN_FLIGHT + 1);
        return measure(durationNs, MIN_FRAMES);
    }

    /** Times the frames between these two numbers, as the first thing that the renderer does. */
    public Sample firstFrames(int steps, int from, int to) {
        renderer().setSteps(steps);
        runFor(0, from);
        return measure(0, to - from);
    }

    private Sample measure(long durationNs, int minFrames) {
        Thread[] threads = renderer().threads();
        long bytes = meter.allocatedBytes(threads);
        long busyNs = meter.busyNs();
        long cpuNs = meter.cpuNs();
        long startNanos = System.nanoTime();
        long frames = runFor(durationNs, minFrames);
        double elapsedNs = (double) (System.nanoTime() - startNanos);
        double allocated = (double) (meter.allocatedBytes(threads) - bytes);
        double count = (double) frames;
        var sample = new Sample(
                frames,
                elapsedNs / count,
                (meter.busyNs() - busyNs) / count,
                (meter.cpuNs() - cpuNs) / count,
                allocated / count);
        renderer().drain();
        return sample;
    }

    /** The shader steps at which a pass takes this long, or 1 where it takes longer anyway. Needs own timestamps. */
    public int calibrate(double passNs) {
        double before = passNsAt(1);
        if (before >= passNs) {
            return 1;
        }
        for (int fewer = 1, steps = 4; steps <= MAX_STEPS; fewer = steps, steps *= 4) {
            double now = passNsAt(steps);
            if (now >= passNs) {
                return fewer + (int) ((steps - fewer) * (passNs - before) / (now - before));
            }
            before = now;
        }
        throw new IllegalStateException("No load makes a pass take " + passNs + " ns");
    }

    public double[] takePassNs() {
        return renderer().takePassNs();
    }

    public boolean pause() throws JMException, InterruptedException {
        totals(true);
        new AgentBean().pause();
        paused = true;
        return true;
    }

    /** With {@code timing}, waits first for the agent to catch up with what was submitted. */
    public Totals totals(boolean timing) throws JMException, InterruptedException {
        return new AgentBean().await(timing ? frameEnds : 0, submittedPasses);
    }

    public boolean churn(Churn churn) {
        if (renderer() instanceof Renderer vulkan) {
            vulkan.addSprites();
        } else {
            ((GlRenderer) renderer()).addChurn(churn);
        }
        return true;
    }

    public boolean allocate(int deviceBytes, int mappedBytes) {
        Buffer.local(requireNonNull(device), deviceBytes);
        Buffer.create(device, mappedBytes);
        return true;
    }

    public Footprint footprint() throws IOException {
        return Footprint.take(driverMemory);
    }

    void close() {
        if (renderer != null) {
            renderer.close();
        }
        if (device != null) {
            device.close();
        }
    }

    private double passNsAt(int steps) {
        run(steps, Renderer.IN_FLIGHT);
        takePassNs();
        runFor(CALIBRATION_NS, MIN_FRAMES);
        return Arrays.stream(takePassNs()).average().orElseThrow();
    }

    private long runFor(long durationNs, int minFrames) {
        long startNanos = System.nanoTime();
        long frames = 0;
        while (frames < minFrames || System.nanoTime() - startNanos < durationNs) {
            frame();
            frames++;
        }
        return frames;
    }

    private void frame() {
        renderer().frame();
        submittedPasses += passesPerFrame;
        frameEnds += paused ? 0 : frameEndsPerFrame;
    }

    private FrameLoop renderer() {
        return requireNonNull(renderer);
    }
}
