package io.gpupass.it.hosts;

import static org.lwjgl.vulkan.VK13.*;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Graphics;
import io.gpupass.it.kit.Instance;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.Queries;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.util.List;
import org.lwjgl.vulkan.VkCommandBuffer;

/**
 * Has, by {@link Pretence}, the valid bits and the period that its arguments give, and prints its own two times for the
 * passes in ticks. The driver still writes 64 bits, so nothing wraps.
 */
public final class Clocks {
    private Clocks() {}

    public static void main(String[] args) {
        try (Instance instance = new Instance(VK_API_VERSION_1_0, List.of())) {
            Pretence.validBits(instance, Integer.parseInt(args[0]));
            Pretence.period(instance, Float.parseFloat(args[1]));
            try (Device device = Setup.vulkan10().open(instance)) {
                draw(device);
            }
        }
    }

    private static void draw(Device device) {
        Scene scene = Scene.create(device, 64, Graphics.heavy(200));
        Queries own = Queries.create(device, VK_QUERY_TYPE_TIMESTAMP, 4);
        VkCommandBuffer commands = new Pool(device).record(0, it -> {
            own.reset(it);
            Label.begin(it, "main");
            own.time(it, 0, () -> {
                scene.pass().begin(it);
                own.timeInPass(it, 1, () -> scene.pipeline().draw(it));
                vkCmdEndRenderPass(it);
            });
            Label.end(it);
        });
        long outerTicks = 0;
        long innerTicks = 0;
        for (int frame = 0; frame < Scenarios.FRAMES; frame++) {
            device.queue().submit(commands);
            device.queue().waitIdle();
            long[] ticks = own.read();
            outerTicks += ticks[1] - ticks[0];
            innerTicks += ticks[3] - ticks[2];
        }
        Facts.print("outer", outerTicks);
        Facts.print("inner", innerTicks);
        Jmx.scenario("end", Scenarios.FRAMES);
    }
}
