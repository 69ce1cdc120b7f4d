package io.gpupass.it.publish;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Graphics;
import io.gpupass.it.kit.Interposer;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Jmx;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.management.openmbean.CompositeData;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Programs without a window that stutter for various reasons, and one that only seems to. */
public final class Stutters {
    /** The frames in which the game saves, loads, compiles and has all its passes grow. */
    public static final int SAVE = 60;

    public static final int LOAD = 130;
    public static final int COMPILE = 260;
    public static final int ALL_GROW = 60;

    public static final int JOBS = 16;
    public static final int SUBMITS_IN_JOB = 30;

    private static final long STALL_MS = 400;
    private static final int PASSES = 7;

    /** Even on a fast machine, a pass of this many rounds is a hitch, and seven of them outweigh a stall. */
    private static final int HEAVY_ROUNDS = 1_000;

    private final Device device;
    private final Scene scene;
    private int frame;

    private Stutters(Device device) {
        this.device = device;
        scene = Scene.create(device);
    }

    public static void main(String[] args) {
        try (Device device = Setup.vulkan10().open()) {
            Stutters program = new Stutters(device);
            switch (args[0]) {
                case "game" -> program.game();
                case "handOver" -> program.handOver();
                case "idleWait" -> program.idleWait();
                case "allGrow" -> program.allGrow();
                default -> program.jobs();
            }
        }
    }

    private void game() {
        new Frames(device, 2).run(COMPILE, this::update);
        Jmx.await(
                Jmx.BEAN,
                () -> ((CompositeData) Jmx.attribute(Jmx.BEAN, "LastHitch"))
                        .get("frame")
                        .equals((long) COMPILE));
        Jmx.snapshot("end");
    }

    /** A worker runs the frame that saves, while the thread of the frames before is busy with something else. */
    private void handOver() {
        Frames frames = new Frames(device, 2);
        frames.run(SAVE - 1, this::update);
        CompletableFuture<Void> job = CompletableFuture.runAsync(() -> frames.run(1, this::update));
        loadChunk();
        job.join();
        frames.run(2, this::update);
    }

    private void update(VkCommandBuffer commands) {
        frame++;
        if (frame == SAVE - 10) {
            // On a busy machine the agent may still be starting, and not know the usual frame time yet.
            Jmx.awaitFrames(SAVE - 15);
        } else if (frame == SAVE) {
            saveGame();
        } else if (frame == LOAD) {
            loadChunk();
        } else if (frame == COMPILE) {
            buildShader();
        }
        scene.draw(commands, "main");
    }

    private static void saveGame() {
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(STALL_MS);
        while (end - System.nanoTime() > 0) {
            Thread.onSpinWait();
        }
    }

    private static void loadChunk() {
        sleep();
    }

    private static void sleep() {
        try {
            Thread.sleep(STALL_MS);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Lavapipe compiles too quickly, so the call goes to a stand-in that takes its time and makes nothing. */
    private void buildShader() {
        Interposer.wrap(device.vk().getCapabilities(), "vkCreateGraphicsPipelines", (real, vk, cache, count, info) -> {
            sleep();
            return 0;
        });
        VK10.nvkCreateGraphicsPipelines(device.vk(), 0, 0, 0, 0, 0);
    }

    /** In one frame, each of seven passes takes many times as long as usual. */
    private void allGrow() {
        Scene heavy = Scene.create(device, 256, Graphics.heavy(HEAVY_ROUNDS));
        device.once(heavy::draw);
        new Frames(device, 1).run(ALL_GROW + 2, commands -> {
            frame++;
            for (int pass = 0; pass < PASSES; pass++) {
                (frame + 1 == ALL_GROW ? heavy : scene).draw(commands, "pass " + (char) ('a' + pass));
                device.barrier(commands);
            }
        });
    }

    /** In the frame that saves, the game renders a picture and waits until the queue is idle. */
    private void idleWait() {
        Scene heavy = Scene.create(device, 256, Graphics.heavy(HEAVY_ROUNDS));
        Frames frames = new Frames(device, 1);
        for (frame = 1; frame <= SAVE + 2; frame++) {
            playFrame(frames, heavy);
        }
    }

    private void playFrame(Frames frames, Scene heavy) {
        if (frame == SAVE - 10) {
            Jmx.awaitFrames(SAVE - 15);
        } else if (frame == SAVE) {
            renderThumbnail(heavy);
        }
        frames.run(1, commands -> scene.draw(commands, "main"));
    }

    /** On a fast machine, a single picture could fall between two samples. */
    private void renderThumbnail(Scene heavy) {
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(STALL_MS);
        while (end - System.nanoTime() > 0) {
            device.once(commands -> heavy.draw(commands, "thumbnail"));
        }
    }

    /** Each job is many light submits, one heavy one, and a wait for all of them. */
    private void jobs() {
        Scene heavy = Scene.create(device, 256, Graphics.heavy(HEAVY_ROUNDS));
        Pool pool = new Pool(device);
        List<VkCommandBuffer> steps = new ArrayList<>();
        for (int step = 1; step <= SUBMITS_IN_JOB; step++) {
            boolean last = step == SUBMITS_IN_JOB;
            steps.add(pool.record(0, commands -> {
                device.barrier(commands);
                (last ? heavy : scene).draw(commands, last ? "heavy" : "light");
            }));
        }
        for (int job = 0; job < JOBS; job++) {
            steps.forEach(device.queue()::submit);
            device.queue().waitIdle();
        }
        Jmx.scenario("end", JOBS * SUBMITS_IN_JOB);
    }
}
