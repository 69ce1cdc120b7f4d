package io.gpupass.it.names;

import static io.gpupass.it.hosts.Scenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Alone;
import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

@Alone
class PartsIT {
    private static final String TIME = " \\d+\\.\\d{2,}ms x1\\.0";

    private static Output output;

    @BeforeAll
    static void fork() {
        output = Fork.host(Forward.class)
                .options("interval=" + FRAMES)
                .on(Driver.CONDA)
                .run();
    }

    private static void assertParts(String scenario, String... labels) {
        Report totals = output.totals(scenario).assertExactly(FRAMES, Map.of("main", 1));
        Report.Entry pass = totals.entry("main");
        assertThat(pass.parts()).extracting(Report.Entry::label).containsExactlyInAnyOrder(labels);
        assertThat(pass.parts()).allMatch(part -> part.passes() == FRAMES);
        // A thousandth of a millisecond allows for rounding.
        assertThat(pass.parts().stream().mapToDouble(Report.Entry::totalMs).sum())
                .isLessThan(pass.totalMs() + 0.001);
        assertThat(totals.number("occupancyMs")).isEqualTo(pass.totalMs());
    }

    @Test
    void regionsSideBySideArePartsThatAddNoOccupancy() {
        assertParts("regions", "opaque", "transparent", "ui");
    }

    @Test
    void aSoleRegionAroundThePartsNamesThePass() {
        assertParts("recorded once", "opaque", "transparent", "ui");
    }

    @Test
    void subpassesAreParts() {
        assertParts("subpasses", "subpass 0", "subpass 1");
    }

    @Test
    void aRegionHasTheTimeOfItsOwnDraws() {
        assertParts("costly region", "sky", "water", "ui");
        Report.Entry pass = output.totals("costly region").entry("main");
        Map<String, Double> totalMs =
                pass.parts().stream().collect(Collectors.toMap(Report.Entry::label, Report.Entry::totalMs));
        // The same costly draw follows "ui" outside any region, so the water is about half of the pass.
        // A stall is rightly charged to whichever region it hits, so the cheap ones count for a quarter at most.
        assertThat(totalMs.get("water"))
                .isGreaterThan(Math.min(totalMs.get("sky") + totalMs.get("ui"), pass.usualTotalMs() / 4));
    }

    @Test
    void eachPassWithPartsHasItsLine() {
        assertThat(output.lines("[GPU-PART"))
                .hasSize(4)
                .allMatch(line ->
                        line.matches("\\[GPU-PART f#12] pass=main( \\| (opaque|transparent|sky|water|ui|subpass [01])"
                                + TIME + "){2,3}"));
    }

    @Test
    void whereStampsAreForbiddenThePassIsTimedWholeAndEachDeviceSaysSoOnce() {
        assertParts("secondary");
        assertParts("multiview");
        assertThat(output.messages("timed whole")).hasSize(2);
    }
}
