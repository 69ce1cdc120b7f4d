package io.gpupass.it;

import static io.gpupass.it.hosts.Scenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import io.gpupass.it.hosts.Counters;
import io.gpupass.it.kit.Compute;
import io.gpupass.it.kit.Scene;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;

/** {@code stats=on}. The host itself fails if its structs change or its own features go missing. */
class StatisticsIT extends OnBothDriversAndDirect {
    private static Output output;

    @BeforeParameterizedClassInvocation
    static void fork(Driver driver) {
        output = Fork.host(Counters.class).options("stats=on").on(driver).run();
    }

    @Test
    void countersAreExactHoweverTheDeviceIsCreated() {
        // Drivers differ in the fragments that they shade, so the host's own query of the same triangle says how many.
        long fragments = ownStatistics().get(3);
        for (String way :
                List.of("no features", "other chain", "enabled features", "features2 first", "features2 last")) {
            Report totals = output.totals(way).assertExactly(FRAMES, Map.of("triangle", 1, "kernel", 1));
            assertThat(perFrame(totals.entry("triangle")))
                    .as(way)
                    .containsExactly(3L, 1L, ownStatistics().get(2), fragments, 0L);
            assertThat(perFrame(totals.entry("kernel"))).as(way).containsExactly(0L, 0L, 0L, 0L, 4096L);
        }
        assertThat(fragments).isGreaterThanOrEqualTo(Scene.SIZE * Scene.SIZE);
    }

    @Test
    void theHostsOwnStatisticsComeFirst() {
        Report totals =
                output.totals("own statistics").assertExactly(FRAMES, Map.of("around", 1, "inside", 1, "kernel", 1));
        assertThat(totals.entries())
                .allSatisfy(it -> assertThat(it.statistics()).isEmpty());
        assertThat(output.messages("statistics queries of its own")).hasSize(1);
        assertThat(ownStatistics().subList(5, 10))
                .isEqualTo(ownStatistics().subList(0, 5))
                .startsWith(3L, 1L);
        assertThat(ownStatistics()).endsWith(4096L);
    }

    @Test
    void countersAreLeftOutWhereTheRulesForbidThemAndTimingGoesOn() {
        assertLeftOut("multiview", Map.of("classic", 1, "dynamic", 1, "plain", 1));
        assertLeftOut("subpasses", Map.of("inline", 1, "then secondary", 1, "plain", 1));
        assertLeftOut("suspended", Map.of("whole", 1));
        assertLeftOut("suspended across buffers", Map.of("whole", 1, "plain", 2));
        assertLeftOut("secondary contents", Map.of("main", 1, "plain", 1));
        assertLeftOut("whole secondaries", Map.of("draw", 1, "count", 1));
        assertThat(output.messages("statistics are left out for"))
                .as("once for each device")
                .hasSize(6);
    }

    @Test
    void dispatchesOnBothSidesOfASecondaryAreCounted() {
        Report totals = output.totals("secondary between dispatches").assertExactly(FRAMES, Map.of("count", 2));
        assertThat(perFrame(totals.entry("count"))).containsExactly(0L, 0L, 0L, 0L, 2L * Compute.GROUP_SIZE);
    }

    /** Only the passes named plain have counters, and no pass reports zeros in their place. */
    private static void assertLeftOut(String scenario, Map<String, Integer> passes) {
        for (Report.Entry entry :
                output.totals(scenario).assertExactly(FRAMES, passes).entries()) {
            if (entry.label().equals("plain")) {
                assertThat(entry.statistics()).as(scenario).containsEntry("vertexInvocations", 3 * entry.passes());
            } else {
                assertThat(entry.statistics())
                        .as("%s: %s", scenario, entry.label())
                        .isEmpty();
            }
        }
    }

    /** In the order in which Vulkan returns them. */
    private static List<Long> perFrame(Report.Entry entry) {
        List<String> counters = List.of(
                "vertexInvocations",
                "clipperInvocations",
                "clipperPrimitives",
                "fragmentInvocations",
                "computeInvocations");
        assertThat(entry.statistics())
                .containsOnlyKeys(counters)
                .allSatisfy((name, total) -> assertThat(total % FRAMES).isZero());
        return counters.stream()
                .map(name -> entry.statistics().get(name) / FRAMES)
                .toList();
    }

    private static List<Long> ownStatistics() {
        return Pattern.compile("\\d+")
                .matcher(output.fact("own statistics"))
                .results()
                .map(it -> Long.valueOf(it.group()))
                .toList();
    }
}
