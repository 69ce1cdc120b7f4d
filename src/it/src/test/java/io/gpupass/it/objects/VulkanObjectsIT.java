package io.gpupass.it.objects;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Running;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** With {@code memory=on}, each byte that a Vulkan program asks for counts once, with no validation message. */
class VulkanObjectsIT {
    private static final int PAGE = 4096;

    private static final Map<String, String> FACTS = Map.ofEntries(
            change("block", 64, 1),
            change("divided", 0, 2),
            Map.entry("heap", "memory block " + 58 * PAGE + " VulkanObjectsHost.allocate"),
            Map.entry("mesh", "buffer " + 2 * PAGE + " VulkanObjectsHost.divide"),
            Map.entry("sky", "image " + 4 * PAGE + " VulkanObjectsHost.divide"),
            change("partsDestroyed", 0, -2),
            change("blockFreed", -64, -1),
            change("vmaBuffer", 3, 1),
            Map.entry("chunk", "buffer " + 3 * PAGE + " VulkanObjectsHost.vmaBuffer"),
            change("vmaBufferDestroyed", -3, -1),
            change("vmaImage", 4, 1),
            change("vmaImageAlone", 0, 0),
            change("vmaImageFreed", -4, -1),
            change("vmaAllocation", 5, 1),
            change("vmaBound", 0, 0),
            change("vmaBothDestroyed", -5, -2),
            change("vmaPages", 3, 3),
            change("vmaPagesFreed", -3, -3),
            change("pipelineAndPool", 0, 2),
            change("timed", 0, 0),
            change("ended", 0, 0));

    @Test
    void eachStepChangesTheTotalsExactlyAndTheBudgetIsRead() {
        Output output = Fork.host(VulkanObjectsHost.class)
                .options("memory=on")
                .on(Driver.CONDA)
                .run();
        assertExact(output);
        assertThat(Long.parseLong(output.fact("budget"))).isPositive();
    }

    /** VMA's native methods can no longer be hooked, and its allocator was made unseen. */
    @Test
    void soItIsAfterALateAttach() {
        try (Running host =
                Fork.host(VulkanObjectsHost.class, "late").withoutAgent().start()) {
            host.await("ready");
            Fork.cli("attach", Long.toString(host.pid()), "memory=on").run();
            host.send("");
            assertExact(host.finish());
        }
    }

    private static void assertExact(Output output) {
        assertThat(FACTS)
                .allSatisfy(
                        (name, value) -> assertThat(output.fact(name)).as(name).isEqualTo(value));
    }

    private static Map.Entry<String, String> change(String step, int pages, int objects) {
        return Map.entry(step, pages * PAGE + "/" + objects);
    }
}
