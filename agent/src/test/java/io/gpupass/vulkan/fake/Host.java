package io.gpupass.vulkan.fake;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.frames.FrameCause;
import io.gpupass.frames.FrameMark;
import io.gpupass.frames.Signals;
import io.gpupass.model.PassKind;
import io.gpupass.stream.Event;
import io.gpupass.stream.SubmitResult;
import io.gpupass.timing.FrameCutter;
import io.gpupass.timing.RawFrame;
import io.gpupass.vulkan.DeviceCapture;
import io.gpupass.vulkan.VulkanApi;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A simulated program with the agent attached. Closing it destroys the device, and fails the test if the agent broke
 * a rule or published anything but what was executed.
 */
public final class Host implements AutoCloseable, FrameCutter.Output {
    private static final int TEXT_BITS = 12;

    public final FakeGpu gpu;
    public final FakeReporter reporter = new FakeReporter();
    public final VulkanApi api;
    public final DeviceCapture capture;
    public final Setup setup;

    /** The frame in progress, for a host that has at most one swapchain and no marks. */
    public long frame = 1;

    /** The submits that belong to no frame, as far as {@link #published} has come. */
    public final List<SubmitResult> setAside = new ArrayList<>();

    private final Map<String, Long> addresses = new ConcurrentHashMap<>();
    private final Map<Long, byte[]> texts = new ConcurrentHashMap<>();
    private final AtomicLong textCount = new AtomicLong();
    private final List<Published> published = new ArrayList<>();
    private final FrameCutter cutter;
    private boolean presents;
    private boolean destroyed;

    public Host(Setup setup) {
        this.setup = setup;
        gpu = new FakeGpu(setup);
        api = new VulkanApi(setup.parsedOptions(), reporter, false, null);
        capture = api.start(gpu, gpu.traits, this::byteAt);
        cutter = new FrameCutter(capture.frameRoom(), this);
    }

    public FakeQueue queue(int family) {
        FakeQueue queue = gpu.newQueue(family);
        capture.queues.queueGot(queue.handle, family);
        return queue;
    }

    public HostCommandPool pool(int family) {
        return new HostCommandPool(this, family, false, true);
    }

    public long swapchain() {
        long handle = gpu.newHandle();
        capture.queues.swapchainCreated(handle, 0);
        presents = true;
        return handle;
    }

    public void present(long... swapchains) {
        hook(() -> capture.queues.presented(swapchains, swapchains.length, FrameMark.NONE, Signals.NONE));
        synchronized (gpu) {
            frame++;
        }
    }

    public void submit(FakeQueue queue, HostCommands... commands) {
        submit(queue, Batch.of(commands));
    }

    public void submit(FakeQueue queue, Batch... batches) {
        submit(queue, true, () -> {}, batches);
    }

    public void failToSubmit(FakeQueue queue, Batch... batches) {
        submit(queue, false, () -> {}, batches);
    }

    /** {@code inDriver} is what other threads do while the driver has the call. */
    public void submit(FakeQueue queue, boolean succeeds, Runnable inDriver, Batch... batches) {
        queue.caller = Thread.currentThread();
        FakeSubmission submission = new FakeSubmission(gpu, List.of(batches));
        boolean[] followed = {false};
        hook(() -> followed[0] = capture.queues.submitting(queue.handle, submission));
        if (!followed[0]) {
            submission.appended.clear();
        }
        boolean lost;
        List<Executed> added = List.of();
        synchronized (gpu) {
            lost = gpu.failures.isLost();
            if (lost) {
                gpu.failures.reportLoss();
                capture.context.health.deviceLost();
            } else if (succeeds) {
                int before = queue.script.executed.size();
                queue.submit(submission, frame);
                added = List.copyOf(queue.script.executed.subList(before, queue.script.executed.size()));
                frame += !presents && added.stream().anyMatch(run -> run.kind != PassKind.TRANSFER) ? 1 : 0;
            }
        }
        added.forEach(run -> run.paused = !reporter.enabled);
        inDriver.run();
        if (presents) {
            // A submit joins the frame that is open when it returns.
            added.forEach(run -> run.frame = frame);
        }
        if (followed[0]) {
            hook(() -> capture.queues.submitted(queue.handle, succeeds && !lost));
        }
        queue.caller = null;
    }

    /** Lets the GPU finish what it can, and the timing thread find the host idle. */
    public void settle() {
        gpu.runAll();
        harvest();
    }

    public void harvest() {
        hook(() -> capture.queues.harvestNow());
    }

    /** All so far, by number. */
    public List<Published> published() {
        for (Event event = capture.events().poll();
                event != null;
                event = capture.events().poll()) {
            cutter.add(event);
        }
        if (destroyed) {
            cutter.finish(capture.framesEnded());
        }
        published.sort(Comparator.comparingLong(Published::number));
        return published;
    }

    /** Returns how many of the passes that were submitted while this frame was open have been set aside. */
    public long setAsideFrom(long frameNumber) {
        return setAside.stream()
                .filter(submit -> submit.framesBefore + 1 == frameNumber)
                .mapToLong(SubmitResult::passes)
                .sum();
    }

    @Override
    public void frame(RawFrame raw) {
        published.add(Published.of(raw, capture.labels()));
    }

    @Override
    public void setAside(SubmitResult submit) {
        setAside.add(submit);
    }

    @Override
    public void frameWasFull(long passesAndParts) {
        capture.say(FrameCause.FRAME_FULL);
    }

    @Override
    public void eventsWereLost() {}

    /** Settles first. */
    public List<String> frames() {
        settle();
        published();
        cutter.flush();
        return published().stream().map(Published::text).toList();
    }

    public List<Executed> executed() {
        return gpu.queues.stream()
                .flatMap(queue -> queue.script.executed.stream())
                .toList();
    }

    /** As the hook does, but any other exception is a real fault and fails the test. */
    public void hook(Runnable call) {
        try {
            call.run();
        } catch (Failures.Fault fault) {
            api.fault(fault);
        }
    }

    long addressOf(String text) {
        return addresses.computeIfAbsent(text, unknown -> {
            long number = textCount.incrementAndGet();
            texts.put(number, (text + '\0').getBytes(StandardCharsets.UTF_8));
            return number << TEXT_BITS;
        });
    }

    public void destroyDevice() {
        if (!destroyed) {
            destroyed = true;
            gpu.queues.forEach(FakeQueue::runHostWork);
            gpu.destroyDevice(() -> hook(capture::destroy));
            // The timing thread does not know of the end at once.
            gpu.elapseMs(100);
            capture.tick();
            capture.readClock();
        }
    }

    @Override
    public void close() {
        destroyDevice();
        assertThat(gpu.broken).as("broken rules").isEmpty();
        Audit.noWrongNumber(executed(), published(), false);
        assertThat(reporter.warnings).doesNotHaveDuplicates();
    }

    private byte byteAt(long address) {
        return texts.get(address >>> TEXT_BITS)[(int) address & ((1 << TEXT_BITS) - 1)];
    }
}
