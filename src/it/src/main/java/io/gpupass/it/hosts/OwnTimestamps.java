package io.gpupass.it.hosts;

import static org.lwjgl.vulkan.VK13.*;

import io.gpupass.it.kit.Buffer;
import io.gpupass.it.kit.Compute;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Graphics;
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
 * Times a pass of each kind twice: with a pair of timestamps inside the agent's, and a pair just outside. For each
 * frame it prints both times of each pass, and a snapshot of the agent's totals for that frame alone.
 */
public final class OwnTimestamps {
    public static final int FRAMES = 10;
    public static final List<String> LABELS = List.of("draw", "kernel", "fill");

    /**
     * On lavapipe the agent's two stamps lengthen the outer time by about 60 µs. So each frame repeats the work as often
     * as this machine needs for these lengths.
     */
    private static final List<Double> LENGTHS_MS = List.of(200.0, 150.0, 100.0);

    /** One tile of lavapipe's, which takes a timestamp in a render pass once for each tile. */
    private static final int SIZE = 64;

    private static final int GROUPS = 256;
    private static final String KERNEL = """
            layout(local_size_x = 64) in;
            layout(binding = 0) buffer Data { float values[]; };
            void main() {
                float v = float(gl_GlobalInvocationID.x);
                for (int i = 0; i < 500; i++) v = sin(v * 1.7 + float(i));
                values[gl_GlobalInvocationID.x] = v;
            }
            """;

    private final Device device;
    private final Queries inner;
    private final Queries outer;
    private final Scene scene;
    private final Compute kernel;
    private final long large;
    private final int[] repeats = {1, 1, 1};

    private OwnTimestamps(Device device) {
        this.device = device;
        inner = Queries.create(device, VK_QUERY_TYPE_TIMESTAMP, 2 * LABELS.size());
        outer = Queries.create(device, VK_QUERY_TYPE_TIMESTAMP, 2 * LABELS.size());
        scene = Scene.create(device, SIZE, Graphics.heavy(1_000));
        kernel = Compute.create(device, Buffer.create(device, GROUPS * Compute.GROUP_SIZE * Float.BYTES), KERNEL);
        large = Buffer.create(device, 64 << 20).handle();
    }

    public static void main(String[] args) {
        try (Device device = Setup.vulkan10().open()) {
            new OwnTimestamps(device).run();
        }
    }

    private void run() {
        Pool pool = new Pool(device);
        VkCommandBuffer commands = pool.primary();
        for (int frame = 0; frame < FRAMES; frame++) {
            // The agent resets its queries from the host for the one usage, and in the buffer for the other.
            pool.record(commands, frame % 2 == 0 ? VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT : 0, this::record);
            device.queue().submit(commands);
            device.queue().waitIdle();
            for (int pass = 0; pass < LABELS.size(); pass++) {
                double innerMs = ms(inner, pass);
                Facts.print("inner " + LABELS.get(pass) + " " + frame, innerMs);
                Facts.print("outer " + LABELS.get(pass) + " " + frame, ms(outer, pass));
                repeats[pass] = (int) Math.ceil(repeats[pass] * Math.min(LENGTHS_MS.get(pass) / innerMs, 16));
            }
            Jmx.scenario("frame " + frame, 1);
        }
    }

    private void record(VkCommandBuffer commands) {
        inner.reset(commands);
        outer.reset(commands);
        enclose(commands, 0, () -> {
            scene.pass().begin(commands);
            inner.timeInPass(commands, 0, () -> repeat(0, () -> scene.pipeline().draw(commands)));
            vkCmdEndRenderPass(commands);
        });
        merged(commands, 1, () -> kernel.dispatch(commands, GROUPS));
        merged(commands, 2, () -> vkCmdFillBuffer(commands, large, 0, VK_WHOLE_SIZE, 1));
    }

    /** The agent stamps at a pass's first command, so the inner pair leaves that one out. */
    private void merged(VkCommandBuffer commands, int pass, Runnable command) {
        Runnable work = () -> {
            command.run();
            device.barrier(commands);
        };
        enclose(commands, pass, () -> {
            work.run();
            inner.time(commands, pass, () -> repeat(pass, work));
        });
    }

    private void enclose(VkCommandBuffer commands, int pass, Runnable body) {
        device.barrier(commands);
        outer.time(commands, pass, () -> Label.around(commands, LABELS.get(pass), body));
    }

    private void repeat(int pass, Runnable work) {
        for (int i = 0; i < repeats[pass]; i++) {
            work.run();
        }
    }

    private double ms(Queries pairs, int pass) {
        long[] ticks = pairs.read();
        return (double) (ticks[2 * pass + 1] - ticks[2 * pass]) * device.timestampPeriodNs() / 1e6;
    }
}
