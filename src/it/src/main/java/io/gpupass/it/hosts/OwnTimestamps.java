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
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javax.management.openmbean.CompositeData;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Times four passes of different cost itself, and prints for each the upper quartile of the agent's time over its own. */
public final class OwnTimestamps {
    private static final int FRAMES = 15;
    private static final int FILLS = 6;
    private static final List<String> LABELS = List.of("light", "heavy", "kernel", "fill");
    private static final String KERNEL = """
            layout(local_size_x = 64) in;
            layout(binding = 0) buffer Data { float values[]; };
            void main() {
                float v = float(gl_GlobalInvocationID.x);
                for (int i = 0; i < 500; i++) v = sin(v * 1.7 + float(i));
                values[gl_GlobalInvocationID.x] = v;
            }
            """;

    private OwnTimestamps() {}

    public static void main(String[] args) {
        try (Device device = Setup.vulkan10().open()) {
            Scene light = Scene.create(device, 128, Graphics.heavy(200));
            Scene heavy = Scene.create(device, 128, Graphics.heavy(500));
            Compute kernel =
                    Compute.create(device, Buffer.create(device, 64 * Compute.GROUP_SIZE * Float.BYTES), KERNEL);
            long large = Buffer.create(device, 64 << 20).handle();
            List<Consumer<VkCommandBuffer>> passes = List.of(
                    light::draw,
                    heavy::draw,
                    it -> kernel.dispatch(it, 64),
                    it -> IntStream.range(0, FILLS).forEach(fill -> {
                        vkCmdFillBuffer(it, large, 0, VK_WHOLE_SIZE, fill);
                        device.barrier(it);
                    }));
            Queries own = Queries.create(device, VK_QUERY_TYPE_TIMESTAMP, 2 * passes.size());
            VkCommandBuffer commands = new Pool(device).record(0, it -> {
                // The agent's reset comes with the first pass, and this one keeps it out of the comparison.
                light.draw(it, "first");
                own.reset(it);
                IntStream.range(0, passes.size()).forEach(pass -> {
                    device.barrier(it);
                    own.time(
                            it,
                            pass,
                            () -> Label.around(
                                    it, LABELS.get(pass), () -> passes.get(pass).accept(it)));
                });
            });
            double[][] ratios = new double[passes.size()][FRAMES];
            double[] beforeMs = new double[passes.size()];
            for (int frame = 0; frame < FRAMES; frame++) {
                device.queue().submit(commands);
                device.queue().waitIdle();
                long[] ticks = own.read();
                Jmx.awaitFrames(frame + 1L);
                for (int pass = 0; pass < passes.size(); pass++) {
                    double ownMs = (double) (ticks[2 * pass + 1] - ticks[2 * pass]) * device.timestampPeriodNs() / 1e6;
                    double totalMs = agentTotalMs(LABELS.get(pass));
                    ratios[pass][frame] = (totalMs - beforeMs[pass]) / ownMs;
                    beforeMs[pass] = totalMs;
                }
            }
            for (int pass = 0; pass < passes.size(); pass++) {
                Arrays.sort(ratios[pass]);
                // The program's stamps enclose the agent's, so a thread that wakes late can only lower a ratio.
                Facts.print(LABELS.get(pass), ratios[pass][FRAMES * 3 / 4]);
            }
        }
    }

    private static double agentTotalMs(String label) {
        return Arrays.stream((CompositeData[]) ((CompositeData) Jmx.attribute(Jmx.BEAN, "Totals")).get("entries"))
                .filter(it -> it.get("label").equals(label))
                .mapToDouble(it -> (Double) it.get("totalMs"))
                .sum();
    }
}
