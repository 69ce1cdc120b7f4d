package io.gpupass.publish.jfr;

import io.gpupass.memory.LiveObjects;
import io.gpupass.model.DrawShare;
import io.gpupass.model.DrawSource;
import io.gpupass.model.Frame;
import io.gpupass.model.Hitch;
import io.gpupass.model.Notices;
import io.gpupass.model.Pause;
import io.gpupass.model.TimedDevice;
import io.gpupass.publish.state.TimingListener;
import io.gpupass.timing.cpu.CpuShare;
import io.gpupass.timing.cpu.CpuSums;
import io.gpupass.timing.draws.DrawSums;
import io.gpupass.timing.stats.AsideShare;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/** Feeds Flight Recorder once anyone has started it, and starts it only for {@code record=}. */
public final class JfrSink implements TimingListener {
    /** Shares of draws and of the render thread are added up for this long, since they may come with every frame. */
    private static final long SHARES_EVERY_NS = 500_000_000;

    private record FedDevice(DeviceEvents events, GpuClock clock, DrawSums shares, CpuSums cpu, AtomicLong cpuFrame) {}

    private final Notices notices;
    private final boolean hasJfr = ModuleLayer.boot().findModule("jdk.jfr").isPresent();
    private final Map<Integer, FedDevice> devices = new HashMap<>();
    private @Nullable EventWriter writer;
    private @Nullable MemoryEvents memory;
    private long sharesNanos = System.nanoTime();
    private int devicesSeen;
    private boolean overflowed;
    private boolean exited;

    public JfrSink(Notices notices) {
        this.notices = notices;
    }

    /**
     * Starts the recording of {@code record=}, and returns at once. Call it first and early, because Flight Recorder
     * cannot be started once the JVM is exiting.
     *
     * @param started when the agent started
     */
    public void recordTo(Path file, Instant started) {
        if (hasJfr) {
            writer = EventWriter.start(new RecordingFile(file, started, notices), notices);
        } else {
            notices.warn(refusal(file, "this Java runtime has no Flight Recorder (the jdk.jfr module)"));
        }
    }

    /** Records the program's GPU memory too. */
    public void include(LiveObjects objects) {
        memory = new MemoryEvents(objects);
    }

    static String refusal(Path path, String cause) {
        return "Not recording to " + path + ": " + cause + ". Timing goes on.";
    }

    private boolean writing() {
        if (exited) {
            return false;
        }
        if (writer == null && hasJfr && FlightRecorder.isInitialized()) {
            writer = EventWriter.start(null, notices);
        }
        return writer != null;
    }

    private boolean offer(FedDevice device, int weight, Consumer<EventClock> events) {
        return writer != null && writer.offer(device.events(), weight, events);
    }

    /** Gets ready before the first frame: a short program may be over before the events are registered. */
    @Override
    public void tick() {
        offerMemory(false);
        if (writing() && System.nanoTime() - sharesNanos >= SHARES_EVERY_NS) {
            sharesNanos = System.nanoTime();
            devices.values().forEach(this::offerShares);
            offerMemory(true);
        }
    }

    private void offerMemory(boolean withStacks) {
        if (memory != null && writing()) {
            memory.offerTo(Objects.requireNonNull(writer), withStacks);
        }
    }

    @Override
    public void drawShares(int number, List<DrawShare> shares) {
        FedDevice device = devices.get(number);
        if (device != null && writing()) {
            device.shares().addAll(shares);
        }
    }

    /** Shares that find no room wait for the next time. */
    private void offerShares(FedDevice device) {
        List<DrawShare> shares = device.shares().take();
        if (!shares.isEmpty()
                && !offer(device, shares.size(), clock -> device.events().commitDraws(shares))) {
            device.shares().addAll(shares);
        }
        offerCpu(device);
    }

    private void offerCpu(FedDevice device) {
        List<CpuShare> cpu = device.cpu().take();
        long frame = device.cpuFrame().get();
        if (!cpu.isEmpty()
                && !offer(device, cpu.size(), clock -> device.events().cpu.commit(cpu, frame, 0))) {
            cpu.forEach(device.cpu()::add);
        }
    }

    @Override
    public void cpuShares(int number, long frame, List<CpuShare> shares) {
        FedDevice device = devices.get(number);
        if (device != null && writing()) {
            if (Frame.stretchOf(frame) != Frame.stretchOf(device.cpuFrame().get())) {
                offerCpu(device);
            }
            device.cpuFrame().set(frame);
            shares.forEach(device.cpu()::add);
        }
    }

    @Override
    public void hitchShares(int number, long frame, List<CpuShare> shares) {
        FedDevice device = devices.get(number);
        if (device != null && writing()) {
            offer(device, shares.size(), clock -> device.events().cpu.commit(shares, frame, frame));
        }
    }

    @Override
    public void pause(int number, Pause pause) {
        FedDevice device = devices.get(number);
        if (device != null && writing()) {
            offer(device, 1, clock -> device.events().cpu.commit(pause));
        }
    }

    @Override
    public void deviceStarted(int number, TimedDevice source) {
        FedDevice device = new FedDevice(
                new DeviceEvents(++devicesSeen, source.device(), source.labels(), DrawSource.of(source)),
                new GpuClock(source.device().periodNs(), source::readClock),
                new DrawSums(),
                new CpuSums(),
                new AtomicLong());
        devices.put(number, device);
        if (writing()) {
            device.events().calibrated = device.clock().calibrate();
        }
    }

    @Override
    public void frame(int number, Frame frame) {
        FedDevice device = devices.get(number);
        if (device == null || !writing()) {
            return;
        }
        GpuClock.Placement placement = device.clock().place(frame);
        device.events().calibrated = placement.calibrated();
        device.events().lastFrame = frame.number();
        if (!Objects.requireNonNull(writer).offerFrame(device.events(), frame, placement)) {
            device.events().overflowed.incrementAndGet();
            warnOfOverflow();
        }
    }

    private void warnOfOverflow() {
        if (!overflowed && writer != null && writer.isRunning()) {
            overflowed = true;
            notices.warn("Flight Recorder is " + EventWriter.MAX_QUEUED_PASSES
                    + " passes behind, so frames are left out of the"
                    + " recording and counted there as dropped. The log and JMX still have them.");
        }
    }

    @Override
    public void framesDropped(int number, long frame, long count) {
        FedDevice device = devices.get(number);
        if (device != null && writing()) {
            device.events().lastFrame = frame;
            device.events().dropped.addAndGet(count);
        }
    }

    @Override
    public void hitch(int number, Hitch hitch) {
        FedDevice device = devices.get(number);
        if (device != null && writing()) {
            offer(device, 1, clock -> FrameEvents.commit(clock, device.events(), hitch));
        }
    }

    @Override
    public void setAside(int number, List<AsideShare> shares) {
        FedDevice device = devices.get(number);
        if (device != null
                && writing()
                && !offer(device, 1 + shares.size(), clock -> shares.forEach(device.events()::commitAside))) {
            shares.forEach(share -> device.events().overflowedAside.addAndGet(share.passes()));
        }
    }

    @Override
    public void deviceEnded(int number) {
        FedDevice device = devices.remove(number);
        if (device != null && writing()) {
            offerShares(device);
            Objects.requireNonNull(writer).end(device.events());
        }
    }

    @Override
    public void exiting() {
        offerMemory(true);
        exited = true;
        if (writer != null) {
            writer.close();
        }
    }
}
