package io.gpupass.it.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.gpupass.it.harness.Bean;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.PassLine;
import io.gpupass.it.harness.Report;
import java.util.List;
import java.util.Map;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class BeanIT {
    private static final Map<String, Integer> PASSES = Map.of("shadow", 2, "main", 1, "intro", 1);
    private static final double ROUNDING_MS = 0.00501;

    private static Output output;

    @BeforeAll
    static void run() {
        output = Fork.host(BeanUser.class)
                .options("interval=10")
                .jvm("-Duser.language=ar", "-Duser.country=EG")
                .run();
    }

    private static List<CompositeData> rows(Bean bean, String attribute, String item) {
        return List.of((CompositeData[]) ((CompositeData) bean.get(attribute)).get(item));
    }

    @Test
    void beforeVulkanTheReportsAreEmptyAndStatusSaysWhy() {
        Bean bean = output.bean("before Vulkan");
        assertThat(bean.status()).contains("No Vulkan device yet");
        for (String report : List.of("Report", "CurrentReport", "Totals")) {
            bean.report(report).assertExactly(0, Map.of());
        }
        assertThat(rows(bean, "LastFrame", "passes")).isEmpty();
        assertThat(rows(bean, "Smoothed", "entries")).isEmpty();
        assertThat(((CompositeData) bean.get("LastHitch")).get("frame")).isEqualTo(0L);
    }

    @Test
    void reportHasTheNumbersOfTheLastLineWhoseDigitsAreAsciiInAnyLocale() {
        Report report = output.bean("running").report("Report").assertExactly(10, PASSES);
        PassLine line = output.passLines().get(1);
        assertThat(report.number("frame")).isEqualTo((double) line.frame()).isEqualTo(20);
        assertThat(report.text("device")).contains("llvmpipe");
        assertThat(report.number("spanMs") / 10).isCloseTo(line.spanMs(), within(ROUNDING_MS));
        assertThat(report.number("occupancyMs") / 10).isCloseTo(line.occupancyMs(), within(ROUNDING_MS));
        assertThat(report.entries()).zipSatisfy(line.entries(), (entry, item) -> {
            assertThat(entry.label()).isEqualTo(item.label());
            assertThat(entry.totalMs() / 10).isCloseTo(item.ms(), within(ROUNDING_MS));
        });
        assertThat(output.stderr()).isASCII();
    }

    @Test
    void totalsAddUpAndPassesHoldsTheirEntries() {
        Bean bean = output.bean("running");
        bean.report("CurrentReport").assertExactly(5, PASSES);
        Report totals = bean.report("Totals").assertExactly(25, PASSES);
        assertThat(totals.entries().stream()
                        .mapToDouble(it -> it.number("exclusiveMs"))
                        .sum())
                .isCloseTo(totals.number("busyMs"), within(1e-9))
                .isCloseTo(totals.number("spanMs") - totals.number("idleMs"), within(1e-9));
        TabularData passes = (TabularData) bean.get("Passes");
        assertThat(passes.size()).isEqualTo(3);
        assertThat(totals.entries()).allSatisfy(entry -> {
            assertThat(passes.get(new Object[] {entry.label()}).get("value")).isEqualTo(entry.data());
            assertThat(List.of("p50Ms", "p95Ms", "p99Ms", "maxMs", "totalMs"))
                    .map(entry::number)
                    .isSorted();
            assertThat(entry.number("p50Ms")).isPositive();
            assertThat(entry.statistics()).isEmpty();
        });
    }

    @Test
    void resetClearsTotalsButNotTheLastReportOrTheTable() {
        output.totals("reset").assertExactly(0, Map.of());
        output.bean("reset").report("Report").assertExactly(10, PASSES);
        assertThat(output.messages("Whole run.* frames=30 ")).hasSize(1);
    }

    @Test
    void whilePausedFramesTakeNumbersAndCountNowhere() {
        assertThat(output.bean("paused").get("Enabled")).isEqualTo(false);
        assertThat(output.bean("paused").status()).contains("paused");
        output.totals("resumed").assertExactly(5, Map.of("shadow", 1, "main", 1));
        assertThat(output.fact("since 23"))
                .isEqualTo("[23>24x4, 24>25x4, 25>36x2, 36>37x2, 37>38x2, 38>39x2, 39>40x2]");
    }

    @Test
    void singleFramesAndSmoothedTimesAreInGpuOrder() {
        List<CompositeData> passes = rows(output.bean("running"), "LastFrame", "passes");
        assertThat(passes).map(it -> it.get("label")).containsExactly("shadow", "main", "shadow", "intro");
        assertThat(passes).map(it -> (Double) it.get("startMs")).startsWith(0.0).isSorted();
        assertThat(rows(output.bean("running"), "Smoothed", "entries"))
                .map(it -> it.get("label"))
                .containsExactly("shadow", "main", "intro");
        assertThat(rows(output.bean("resumed"), "Smoothed", "entries"))
                .allMatch(it -> (double) it.get("smoothedMs") > 0)
                .map(it -> it.get("label"))
                .containsExactly("shadow", "main");
    }

    @Test
    void eachBeanNotifiesOfItsOwnDevicesWindowsEvenIfAListenerThrows() {
        assertThat(output.fact("notified")).isEqualTo("true");
        assertThat(output.fact("heard")).isEqualTo("[1#10, 1#20, 1#30, 1#40]");
        assertThat(output.fact("heard of second")).isEqualTo("[2#10]");
    }

    @Test
    void theLastDevicesNumbersOutliveIt() {
        output.totals("destroyed").assertExactly(5, Map.of("shadow", 1, "main", 1));
        assertThat(output.bean("destroyed").status()).contains("No device is live");
    }
}
