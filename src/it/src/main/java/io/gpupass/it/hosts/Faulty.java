package io.gpupass.it.hosts;

import static org.lwjgl.vulkan.VK13.*;

import io.gpupass.it.kit.Buffer;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.Setup;

/** Breaks a rule on purpose, to show that the layer is listening: {@code invalid} or {@code hazard}. */
public final class Faulty {
    private Faulty() {}

    public static void main(String[] args) {
        try (Device device = Setup.vulkan10().open()) {
            long buffer = Buffer.create(device, 64).handle();
            new Pool(device).record(0, commands -> {
                if (args[0].equals("invalid")) {
                    vkCmdFillBuffer(commands, buffer, 1, 4, 0);
                } else {
                    vkCmdFillBuffer(commands, buffer, 0, 4, 0);
                    vkCmdFillBuffer(commands, buffer, 0, 4, 1);
                }
            });
        }
    }
}
