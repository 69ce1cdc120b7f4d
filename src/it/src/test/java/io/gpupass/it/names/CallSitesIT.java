package io.gpupass.it.names;

import static io.gpupass.it.hosts.Scenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Built;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Java;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class CallSitesIT {
    private static final long PHASE = Stages.PHASE_FRAMES;

    private static Output output;

    @BeforeAll
    static void fork() {
        output = Fork.host(Stages.class).run();
    }

    @Test
    void stagesAreNamedNotTheirSharedHelper() {
        for (String scenario : List.of("classic", "dynamic", "dispatch")) {
            output.totals(scenario).assertExactly(FRAMES, Map.of("Stages.shadowStage", 1, "Stages.bloomStage", 1));
        }
    }

    @Test
    void anEntryGivesItsFileAndLine() throws IOException {
        Report.Entry entry = output.totals("classic").entry("Stages.bloomStage");
        List<String> source =
                Files.readAllLines(Built.ROOT.resolve("src/it/src/main/java/io/gpupass/it/names/Stages.java"));
        int declaration = IntStream.range(0, source.size())
                .filter(i -> source.get(i).contains("void bloomStage("))
                .findFirst()
                .orElseThrow();

        assertThat(entry.text("nameSource")).isEqualTo("callSite");
        assertThat(entry.text("callSite"))
                .isEqualTo("io.gpupass.it.names.Stages.bloomStage(Stages.java:" + (declaration + 2) + ")");
    }

    @Test
    void lambdasReflectionAndProxiesReadAsWritten() {
        Map<String, Integer> passes = Map.of("Stages.deferred", 1, "Stages.reflective", 1, "Stages.proxied", 1);
        output.totals("indirect").assertExactly(FRAMES, passes);
        Fork.host(Stages.class, "indirect")
                .on(Java.JAVA25)
                .run()
                .totals("indirect")
                .assertExactly(FRAMES, passes);
    }

    @Test
    void skippedClassesNeverNameAPass() {
        output.totals("effects").assertExactly(FRAMES, Map.of("Effects.blur", 1, "Stages.shadowStage", 1));
        for (String skip : List.of("io.gpupass.it.kit.*; io.gpupass.it.names.Stages.Effects", "Effects")) {
            Fork.host(Stages.class, "effects")
                    .options("skip=" + skip)
                    .run()
                    .totals("effects")
                    .assertExactly(FRAMES, Map.of("Stages.effects", 1, "Stages.shadowStage", 1));
        }
    }

    @Test
    void historyMovesWithARename() {
        assertThat(output.totals("alone").passes()).isEqualTo(Map.of("RenderPass.begin", PHASE));
        assertThat(output.totals("joining").passes())
                .isEqualTo(Map.of("Stages.shadowStage", 2 * PHASE, "Stages.bloomStage", PHASE));
    }

    @Test
    void aScreenThatFollowsAnotherHasItsOwnName() {
        assertThat(output.totals("screens").passes())
                .isEqualTo(Map.of("Stages.shadowStage", PHASE, "Stages.bloomStage", PHASE));
    }

    @Test
    void dispatchesPastTheLimitTakeNobodysName() {
        Report report = output.totals("flood")
                .assertExactly(FRAMES, Map.of("Stages.fogStage", 1, "Stages.shadowStage", 1, "<other>", 1));
        assertThat(report.entry("Stages.shadowStage").number("workgroups")).isEqualTo(1_023 * FRAMES);
        assertThat(report.entry("<other>").number("workgroups")).isEqualTo((Stages.FLOOD + 1 - 1_023) * FRAMES);
        assertThat(output.messages("1024 dispatches")).hasSize(1);
    }

    @Test
    void passesThatSwapComeAndGoKeepTheirNames() {
        assertThat(output.totals("changing").passes())
                .isEqualTo(Map.of(
                        "Stages.shadowStage", 4 * PHASE, "Stages.bloomStage", 2 * PHASE, "Stages.fogStage", PHASE));
    }
}
