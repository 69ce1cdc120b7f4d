package io.gpupass.it.jvm;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lwjgl.vulkan.VkCommandBuffer;

/** A program that runs out of heap or of stack for a moment and carries on, or that has many devices in a small heap. */
public final class Exhausted {
    public static final int FRAMES = 40;
    public static final int DEVICES = 6;

    private final Device device = Setup.vulkan10().open();
    private final VkCommandBuffer commands;
    private Object @Nullable [] ballast;

    private Exhausted() {
        Scene scene = Scene.create(device);
        commands = new Pool(device).record(0, it -> scene.draw(it, "main"));
    }

    public static void main(String[] args) throws InterruptedException {
        Exhausted program = new Exhausted();
        program.draw(FRAMES);
        switch (args[0]) {
            case "heap" -> program.fillHeap();
            case "stack" -> program.overflowStack();
            case "devices" -> openMoreDevices();
            default -> {}
        }
        program.device.close();
        Facts.print("finished", true);
    }

    private void draw(int frames) {
        for (int frame = 0; frame < frames; frame++) {
            device.queue().submit(commands);
            device.queue().waitIdle();
        }
    }

    private void fillHeap() throws InterruptedException {
        Jmx.awaitFrames(FRAMES);
        // Classes that the agent could not initialize for lack of memory would be lost for good, so let it start up.
        // The test tells when the log and the recording have begun, which on a slow machine takes seconds.
        Facts.awaitTest();
        Thread.sleep(1_000);
        for (int length = 1 << 15; length > 0; ) {
            try {
                while (true) {
                    Object[] link = new Object[length];
                    link[0] = ballast;
                    ballast = link;
                }
            } catch (OutOfMemoryError full) {
                length /= 8;
            }
        }
        draw(FRAMES);
        Thread.sleep(300);
        ballast = null;
        Jmx.awaitFrames(2 * FRAMES);
        draw(FRAMES);
        Jmx.scenario("end", 3 * FRAMES);
    }

    private void overflowStack() {
        Jmx.awaitFrames(FRAMES);
        submitAtTheBottom();
        draw(FRAMES);
        Jmx.snapshot("end");
    }

    /** Tries a submit with no stack left, and then with a little more each time, until one gets through. */
    @SuppressWarnings("InfiniteRecursion")
    private void submitAtTheBottom() {
        try {
            submitAtTheBottom();
        } catch (StackOverflowError full) {
            draw(1);
        }
    }

    private static void openMoreDevices() {
        List<Exhausted> others = new ArrayList<>();
        for (int i = 1; i < DEVICES; i++) {
            others.add(new Exhausted());
        }
        others.forEach(other -> other.draw(FRAMES));
        others.forEach(other -> other.device.close());
    }
}
