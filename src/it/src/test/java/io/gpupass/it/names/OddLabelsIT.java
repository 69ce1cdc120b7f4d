package io.gpupass.it.names;

import static io.gpupass.it.hosts.Scenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OddLabelsIT {
    private static Fork host(String... scenarios) {
        return Fork.host(OddLabels.class, scenarios).withoutValidation();
    }

    @Test
    void anyLabelStaysTextOnOneLine() {
        Output output = host("texts")
                .options("interval=" + FRAMES)
                .jvm("-Dorg.lwjgl.util.NoChecks=true")
                .run();
        List<String> labels = List.of(
                "тени 影",
                "a_b",
                "one_two_",
                "_[31mred",
                "{} %s ${HOME}",
                "x".repeat(64) + "..." + "x".repeat(186) + "end",
                "x".repeat(64) + "..." + "x".repeat(186) + "END",
                "b\uFFFDd\uFFFD",
                "outer");

        assertThat(output.totals("texts").passes()).containsOnlyKeys(labels);
        assertThat(output.passLines().get(0).passes()).containsOnlyKeys(labels);
        assertThat(output.stderr()).doesNotContain("\u001b", "\r");
    }

    @Test
    void anEndWithoutABeginIsIgnoredAndRegionsLeftOpenDoNotNest() {
        Output output = host("unbalanced").run();

        output.totals("unbalanced").assertExactly(FRAMES, Map.of("a", 1));
        assertThat(output.messages("region \"a\" stays open")).hasSize(1);
    }

    @Test
    void sixtyThousandLabelsFitASmallHeap() {
        Output output =
                host("flood").jvm("-Xmx64m", "-XX:+ExitOnOutOfMemoryError").run();
        Report totals = output.totals("flood");

        assertThat(output.messages("distinct labels")).hasSize(1);
        assertThat(totals.frames() + totals.droppedFrames()).isEqualTo(OddLabels.FLOOD_FRAMES);
        assertThat(totals.entries()).hasSizeLessThanOrEqualTo(4_096 + 1);
        assertThat(totals.entry("steady").passes()).isEqualTo(totals.frames());
        assertThat(totals.entry("<other>").passes()).isPositive();
        assertThat(totals.entries().stream().mapToLong(Report.Entry::passes).sum())
                .isEqualTo(totals.frames() * (OddLabels.FLOOD_LABELS_PER_FRAME + 1));
    }
}
