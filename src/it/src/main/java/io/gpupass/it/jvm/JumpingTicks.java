package io.gpupass.it.jvm;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Jmx;
import java.util.List;
import java.util.function.Consumer;

/**
 * In every other frame, the third of four passes gets a begin tick from before the second began: the driver is made to
 * write that timestamp too early.
 */
public final class JumpingTicks {
    public static final int FRAMES = 12;

    private static final int THIRD_BEGIN = 4;

    private int frame;
    private int stamp;

    private JumpingTicks() {}

    public static void main(String[] args) {
        new JumpingTicks().run();
    }

    private void run() {
        Shim shim = new Shim();
        shim.writeTimestamp = this::write;
        try (Device device = Setup.vulkan10().open()) {
            Scene scene = Scene.create(device);
            new Frames(device, 1).run(FRAMES, commands -> {
                frame++;
                stamp = 0;
                for (String name : List.of("first", "second", "third", "fourth")) {
                    scene.draw(commands, name);
                    device.barrier(commands);
                }
            });
        }
        Jmx.scenario("end", FRAMES);
    }

    /** The arguments are the buffer, the stage, the pool and the query. A buffer's queries follow each other. */
    private void write(long[] arguments, Consumer<long[]> driver) {
        boolean jumps = frame % 2 == 0;
        if (!jumps || stamp != THIRD_BEGIN) {
            driver.accept(arguments);
        }
        if (jumps && stamp == 0) {
            long[] early = arguments.clone();
            early[3] = (int) arguments[3] + (long) THIRD_BEGIN;
            driver.accept(early);
        }
        stamp++;
    }
}
