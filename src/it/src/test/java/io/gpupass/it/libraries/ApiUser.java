package io.gpupass.it.libraries;

import static java.util.stream.Collectors.toMap;

import io.gpupass.api.Cpu;
import io.gpupass.api.Frame;
import io.gpupass.api.GpuPass;
import io.gpupass.api.Hitch;
import io.gpupass.api.Measurement;
import io.gpupass.api.Report;
import io.gpupass.api.Smoothed;
import io.gpupass.api.Statistic;
import io.gpupass.api.Subscription;
import io.gpupass.api.Timings;
import io.gpupass.it.kit.Batch;
import io.gpupass.it.kit.Semaphores;
import io.gpupass.it.probe.Facts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import javax.management.MBeanServerFactory;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Uses all of gpupass-api on its own JVM, and then waits to be read from outside. It needs {@code interval=5}. */
public final class ApiUser {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final int ROUNDS = 25;

    private final Timings timings = GpuPass.timings();
    private final Workshop shop;
    private final VkCommandBuffer shadow;
    private final VkCommandBuffer cull;
    private final VkCommandBuffer upload;

    private ApiUser(Workshop shop) {
        this.shop = shop;
        shadow = shop.render("shadow map", 1);
        cull = shop.dispatch("cull", 4);
        upload = shop.transfer("upload");
    }

    public static void main(String[] args) throws InterruptedException {
        Facts.print("module", GpuPass.class.getModule().getName());
        GpuPass.timings().smoothed();
        Facts.print(
                "servers after a read", MBeanServerFactory.findMBeanServer(null).size());
        BlockingQueue<Report> heard = new LinkedBlockingQueue<>();
        Subscription early = GpuPass.timings().onReport(heard::add);
        Facts.print("timing at once", GpuPass.isTiming());
        Facts.print("no device", describe(GpuPass.measure(() -> {})));
        try (Workshop shop = new Workshop()) {
            ApiUser user = new ApiUser(shop);
            user.listen(early, heard);
            user.measure();
            user.measureWhatIsMissing();
            user.useTwoDevices();
            user.endFramesAndRead();
            Facts.print("ready", true);
            Facts.awaitTest();
            user.drawFrames(5);
            Facts.print("drawn", user.timings.flush(PATIENCE));
            Facts.awaitTest();
        }
    }

    private void listen(Subscription early, BlockingQueue<Report> heard) throws InterruptedException {
        shop.submit(shadow, 10);
        Facts.print("heard", next(heard) + " " + next(heard));
        early.close();
        // Listeners are called in the order of their adding, so the closed one would come first.
        BlockingQueue<Report> later = new LinkedBlockingQueue<>();
        try (Subscription thrower = timings.onReport(report -> {
                    throw new IllegalStateException("the listener's own fault");
                });
                Subscription second = timings.onReport(later::add)) {
            shop.submit(shadow, 5);
            Facts.print("heard later", next(later) + " " + heard.size());
        }
    }

    private static String next(BlockingQueue<Report> heard) throws InterruptedException {
        return describe(heard.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS));
    }

    private void measure() {
        Set<String> results = new TreeSet<>();
        for (int round = 0; round < ROUNDS; round++) {
            shop.submit(shadow, 2);
            results.add(describe(GpuPass.measure(() -> shop.submit(cull, 10))));
            shop.submit(upload, 1);
            results.add(describe(GpuPass.measure(() -> shop.submit(upload, 2))));
        }
        Facts.print("measured", results);

        Measurement.Entry entry =
                GpuPass.measure(() -> shop.submit(cull, 2)).entry("cull").orElseThrow();
        Facts.print(
                "counts",
                List.of(
                        entry.kind(),
                        entry.workgroups(),
                        entry.count(Statistic.COMPUTE_INVOCATIONS).orElse(-1)));

        // More failures than the agent keeps open measurements, inside one that must outlast them.
        Set<String> thrown = new TreeSet<>();
        Facts.print("around failures", describe(GpuPass.measure(() -> {
            shop.submit(shadow, 1);
            for (int i = 0; i < 70; i++) {
                try {
                    GpuPass.measure(() -> {
                        throw new ArithmeticException("the work's own fault");
                    });
                } catch (ArithmeticException e) {
                    thrown.add(e.getMessage());
                }
            }
        })));
        Facts.print("thrown", thrown);

        // The GPU is held back, so the burst takes all of the slots and the reports drop frames.
        long gate = Semaphores.timeline(shop.device);
        VkCommandBuffer many = shop.render("many", 100);
        Facts.print("burst", describe(GpuPass.measure(() -> {
            Batch.submit(shop.device.queue(), Batch.of(shadow).after(gate, 1));
            shop.submit(many, 14);
            Semaphores.signal(shop.device, gate, 1);
        })));
    }

    private void measureWhatIsMissing() {
        VkCommandBuffer tooMany = shop.render("many", 260);
        Facts.print("too many", describe(GpuPass.measure(() -> shop.submit(tooMany, 1))));
        long gate = Semaphores.timeline(shop.device);
        Facts.print(
                "blocked",
                describe(GpuPass.measure(
                        Duration.ofMillis(20),
                        () -> Batch.submit(shop.device.queue(), Batch.of(shadow).after(gate, 1)))));
        Semaphores.signal(shop.device, gate, 1);
        timings.setEnabled(false);
        Facts.print("paused", GpuPass.isTiming());
        timings.setEnabled(true);
    }

    private void useTwoDevices() throws InterruptedException {
        BlockingQueue<Report> heard = new LinkedBlockingQueue<>();
        Timings second = timings.furtherDevice(2);
        Facts.print("absent device", second.status());
        try (Subscription subscription = second.onReport(heard::add);
                Workshop other = new Workshop()) {
            VkCommandBuffer theirs = other.render("shadow map", 1);
            while (!second.isTiming()) {
                Thread.sleep(5);
            }
            Measurement both = GpuPass.measure(() -> {
                shop.submit(shadow, 1);
                other.submit(theirs, 5);
            });
            Facts.print("two devices", describe(both) + " on " + both.devices().size());
            Facts.print("second device", next(heard) + " " + second.totals().deviceNumber());
        }
    }

    private void endFramesAndRead() throws InterruptedException {
        GpuPass.endFrame();
        VkCommandBuffer unlabelled = shop.unlabelled();
        Set<String> results = new TreeSet<>();
        for (int round = 0; round < 4; round++) {
            results.add(describe(GpuPass.measure(() -> shop.submit(unlabelled, 1))));
        }
        Facts.print("no frame end", results);

        drawFrames(45);
        Thread.sleep(600);
        drawFrames(1);
        timings.flush(PATIENCE);
        Hitch hitch = timings.lastHitch().orElseThrow();
        Facts.print("hitch", hitch.cause() + " " + hitch.stack().get(0));
        Facts.print(
                "cpu", timings.cpu().entries().stream().map(Cpu.Entry::label).toList());

        drawFrames(2);
        timings.reset();
        drawFrames(7);
        Facts.print("flushed", timings.flush(PATIENCE));
        Facts.print("totals", describe(timings.totals()));
        Facts.print("api", timings.totals().api());
        Frame last = timings.lastFrame().orElseThrow();
        Facts.print("last frame", last.passes().stream().map(Frame.Pass::label).toList());
        List<Long> since = new ArrayList<>();
        timings.framesSince(last.frame() - 3).forEach(frame -> since.add(frame.frame() - last.frame()));
        Facts.print("frames since", since);
        Facts.print(
                "smoothed",
                timings.smoothed().entries().stream().map(Smoothed.Entry::label).toList());
        Facts.print(
                "windows",
                timings.report().frames() + " "
                        + (last.frame() % 5 - timings.currentReport().frames()));
        double flameMs = timings.flame().stream()
                .filter(stack -> stack.path().get(0).equals("shadow map"))
                .mapToDouble(stack -> stack.nsPerFrame() / 1e6)
                .sum();
        Facts.print(
                "flame share",
                flameMs * 7 / timings.totals().entry("shadow map").orElseThrow().totalMs());
    }

    private void drawFrames(int frames) {
        for (int i = 0; i < frames; i++) {
            shop.submit(cull, 1);
            shop.submit(shadow, 3);
            shop.device.waitIdle();
            GpuPass.endFrame();
        }
    }

    static String describe(Report report) {
        return "frames=" + report.frames() + " "
                + new TreeMap<>(report.entries().stream().collect(toMap(Report.Entry::label, Report.Entry::passes)));
    }

    static String describe(Measurement measurement) {
        return (measurement.complete() ? "complete" : "incomplete") + " dropped=" + measurement.droppedPasses() + " "
                + new TreeMap<>(measurement.entries().stream()
                        .collect(toMap(Measurement.Entry::label, it -> it.totalMs() > 0 ? it.passes() : -1)));
    }
}
