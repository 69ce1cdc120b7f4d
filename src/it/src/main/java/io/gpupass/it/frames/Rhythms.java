package io.gpupass.it.frames;

import io.gpupass.it.kit.Batch;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Semaphores;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.kit.Window;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import io.gpupass.it.probe.Operations;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Programs that do not simply submit a frame and present it. Each has a device of its own. They need a display. */
public final class Rhythms {
    public static final int FRAMES = 24;
    public static final int JOBS = 6;
    public static final int STEPS = 7;
    public static final int HIDDEN = 40;
    public static final int UPLOADS = 3;

    private static final int AHEAD = 3;

    private final Device device;
    private final Work work;
    private final VkCommandBuffer scene;
    private final ExecutorService presenter = Executors.newSingleThreadExecutor();

    private Rhythms(Device device) {
        this.device = device;
        work = new Work(device);
        scene = work.render("shadow", "gbuffer", "bloom");
    }

    public static void main(String[] args) {
        run("chain", JOBS * (STEPS + 1), Rhythms::chain);
        run("presenter", FRAMES, Rhythms::presenter);
        run("semaphores", FRAMES, Rhythms::semaphores);
        run("windows", FRAMES, Rhythms::windows);
        run("loading", FRAMES, Rhythms::loading);
        run("minimised", 2 * FRAMES, Rhythms::minimised);
    }

    private static void run(String name, int frames, Consumer<Rhythms> scenario) {
        try (Device device = Window.presenting(Setup.vulkan13()).open()) {
            Rhythms host = new Rhythms(device);
            scenario.accept(host);
            host.presenter.shutdown();
        }
        Jmx.scenario(name, frames);
        Facts.print(name, Operations.kindsOfFrames());
    }

    /** Has no swapchain. The GPU begins a job only when all of its submits have been made. */
    private void chain() {
        long gate = Semaphores.timeline(device);
        VkCommandBuffer light = work.render("gbuffer");
        VkCommandBuffer heavy = work.render("heavy");
        for (int job = 1; job <= JOBS; job++) {
            for (int step = 0; step <= STEPS; step++) {
                Batch.submit(
                        device.queue(), Batch.of(step < STEPS ? light : heavy).after(gate, job));
            }
            Semaphores.signal(device, gate, job);
            device.waitIdle();
        }
    }

    /** Another thread presents three frames after they have all been submitted, and no semaphore ties them together. */
    private void presenter() {
        try (Screen screen = new Screen(device)) {
            for (int frame = 0; frame < FRAMES; frame += AHEAD) {
                repeat(AHEAD, () -> submit(scene));
                repeat(AHEAD, () -> onPresenter(screen::show));
            }
        }
    }

    /** The next frame begins before the present. Its first submit recurs within a frame, so only the semaphore tells. */
    private void semaphores() {
        VkCommandBuffer sky = work.render("sky");
        try (Screen screen = new Screen(device)) {
            submit(sky);
            for (int frame = 1; frame <= FRAMES; frame++) {
                submit(scene);
                submit(sky);
                screen.prepare();
                if (frame < FRAMES) {
                    submit(sky);
                }
                onPresenter(screen::present);
            }
        }
    }

    /** The tool window is older, presents first, and then at an eighth of the rate. */
    private void windows() {
        try (Screen tool = new Screen(device);
                Screen main = new Screen(device)) {
            for (int frame = 0; frame < FRAMES; frame++) {
                if (frame % 8 == 0) {
                    tool.show();
                }
                submit(scene);
                main.show();
            }
        }
    }

    /** Uploads before the first frame, has one more pass in that frame, and another after the last. */
    private void loading() {
        try (Screen screen = new Screen(device)) {
            VkCommandBuffer upload = work.transfer("upload");
            repeat(UPLOADS, () -> submit(upload));
            submit(work.render("prefilter"));
            repeat(FRAMES, () -> draw(screen));
            submit(work.render("screenshot"));
        }
    }

    private void minimised() {
        try (Screen screen = new Screen(device)) {
            repeat(FRAMES, () -> draw(screen));
            repeat(HIDDEN, () -> {
                submit(scene);
                device.waitIdle();
                pause(10);
            });
            Facts.print("hidden status", Jmx.attribute(Jmx.BEAN, "Status"));
            // The first present after the pause cannot tell where its frame began.
            repeat(FRAMES + 1, () -> draw(screen));
        }
    }

    private void draw(Screen screen) {
        submit(scene);
        screen.show();
    }

    private void submit(VkCommandBuffer commands) {
        device.queue().submit(commands);
    }

    private void onPresenter(Runnable task) {
        CompletableFuture.runAsync(task, presenter).join();
    }

    private static void repeat(int times, Runnable task) {
        for (int i = 0; i < times; i++) {
            task.run();
        }
    }

    private static void pause(long ms) {
        long endNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(ms);
        while (endNanos - System.nanoTime() > 0) {
            LockSupport.parkNanos(endNanos - System.nanoTime());
        }
    }
}
