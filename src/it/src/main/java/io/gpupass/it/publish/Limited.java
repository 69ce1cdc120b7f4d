package io.gpupass.it.publish;

import static org.lwjgl.vulkan.VK13.vkCmdEndRenderPass;

import io.gpupass.it.hosts.Scenarios;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Graphics;
import io.gpupass.it.kit.Interposer;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Semaphores;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.kit.Swapchain;
import io.gpupass.it.kit.Window;
import io.gpupass.it.probe.Jmx;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.lwjgl.system.JNI;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Programs whose frame rate is limited by the GPU, the CPU, a sleep, the display, and by nothing in particular. */
public final class Limited {
    static final int FRAMES = 20;
    static final long PACE_MS = 60;

    private Limited() {}

    public static void main(String[] args) {
        if (args.length > 0) {
            run("presenter", Window.presenting(Setup.vulkan13()), Limited::presenterWaits);
            return;
        }
        run("gpu", Setup.vulkan10(), device -> {
            Scene scene = heavy(device);
            new Frames(device, 3).run(FRAMES, scene::draw);
        });
        run("cpu", Setup.vulkan10(), device -> pausing(device, Limited::work));
        run("limiter", Setup.vulkan10(), device -> pausing(device, Limited::sleep));
        run("present", Window.presenting(Setup.vulkan13()), Limited::paced);
        run("unknown", Setup.vulkan10(), Limited::takingTurns);
        run("presentAwaitsGpu", Window.presenting(Setup.vulkan13()), Limited::presentAwaitsGpu);
    }

    /** Even on a fast machine its frames take about as long as the others, and outweigh a stall. */
    private static Scene heavy(Device device) {
        return Scene.create(device, 256, Graphics.heavy(800));
    }

    private static void run(String name, Setup setup, Consumer<Device> body) {
        try (Device device = setup.open()) {
            body.accept(device);
        }
        Jmx.scenario(name, FRAMES);
    }

    /** A virtual display has no refresh rate, so the present is made to block as it would on a real one. */
    private static void paced(Device device) {
        Interposer.wrap(device.vk().getCapabilities(), "vkQueuePresentKHR", (real, queue, info, unused, unusedToo) -> {
            sleep(TimeUnit.MILLISECONDS.toNanos(PACE_MS));
            return JNI.callPPI(queue, info, real);
        });
        try (Swapchain swapchain = new Swapchain(device, Window.create(device, 64, 48), null)) {
            List<VkCommandBuffer> screens = screens(device, swapchain, commands -> {});
            for (int frame = 1; frame <= FRAMES; frame++) {
                swapchain.submit(screens.get(swapchain.acquire()));
                swapchain.present();
            }
        }
    }

    /** The render thread works all the time, while the thread that presents waits in Vulkan for its frames. */
    private static void presenterWaits(Device device) {
        long drawn = Semaphores.timeline(device);
        Semaphore presented = new Semaphore(0);
        try (Swapchain swapchain = new Swapchain(device, Window.create(device, 64, 48), null)) {
            List<VkCommandBuffer> screens = screens(device, swapchain, commands -> {});
            Runnable presenter = () -> {
                for (int frame = 1; frame <= FRAMES; frame++) {
                    Semaphores.await(device, drawn, frame);
                    swapchain.present();
                    presented.release();
                }
            };
            Runnable renderer = () -> {
                for (int frame = 1; frame <= FRAMES; frame++) {
                    swapchain.submit(screens.get(swapchain.acquire()));
                    Semaphores.signal(device, drawn, frame);
                    work(TimeUnit.MILLISECONDS.toNanos(PACE_MS));
                    presented.acquireUninterruptibly();
                }
            };
            Scenarios.inParallel(List.of(presenter, renderer));
        }
    }

    /** The present returns when the GPU is done, and the program then works for as long again. No display holds it. */
    private static void presentAwaitsGpu(Device device) {
        Scene scene = heavy(device);
        long idle = device.vk().getCapabilities().vkQueueWaitIdle;
        Interposer.wrap(device.vk().getCapabilities(), "vkQueuePresentKHR", (real, queue, info, unused, unusedToo) -> {
            JNI.callPI(queue, idle);
            return JNI.callPPI(queue, info, real);
        });
        try (Swapchain swapchain = new Swapchain(device, Window.create(device, 64, 48), null)) {
            List<VkCommandBuffer> screens = screens(device, swapchain, scene::draw);
            for (int frame = 1; frame <= FRAMES; frame++) {
                long start = System.nanoTime();
                swapchain.submit(screens.get(swapchain.acquire()));
                swapchain.present();
                work(System.nanoTime() - start);
            }
        }
    }

    private static List<VkCommandBuffer> screens(Device device, Swapchain swapchain, Consumer<VkCommandBuffer> before) {
        Pool pool = new Pool(device);
        return swapchain.passes().stream()
                .map(pass -> pool.record(0, commands -> {
                    before.accept(commands);
                    pass.begin(commands);
                    vkCmdEndRenderPass(commands);
                }))
                .toList();
    }

    /** Waits for the GPU, and then works for as long again. */
    private static void takingTurns(Device device) {
        VkCommandBuffer commands = new Pool(device).record(0, heavy(device)::draw);
        for (int frame = 0; frame < FRAMES; frame++) {
            long start = System.nanoTime();
            device.queue().submit(commands);
            device.queue().waitIdle();
            work(System.nanoTime() - start);
        }
    }

    private static void pausing(Device device, LongConsumer pause) {
        Scene scene = Scene.create(device);
        new Frames(device, 3).run(FRAMES, commands -> {
            pause.accept(TimeUnit.MILLISECONDS.toNanos(PACE_MS));
            scene.draw(commands);
        });
    }

    private static void work(long nanos) {
        long end = System.nanoTime() + nanos;
        while (end - System.nanoTime() > 0) {
            Thread.onSpinWait();
        }
    }

    private static void sleep(long nanos) {
        long end = System.nanoTime() + nanos;
        while (end - System.nanoTime() > 0) {
            LockSupport.parkNanos(end - System.nanoTime());
        }
    }
}
