package io.gpupass.it.names;

import static io.gpupass.it.hosts.Scenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class RegionsIT {
    private static Output output;

    @BeforeAll
    static void fork() {
        output = Fork.host(Regions.class).on(Driver.CONDA).run();
    }

    @Test
    void nestedRegionsGiveAPath() {
        output.totals("nested").assertExactly(FRAMES, Map.of("frame/shadow", 1, "frame/post/bloom", 1, "frame", 1));
    }

    @Test
    void anEntrySaysThatALabelNamedItAndWhereItBegan() {
        Report.Entry entry = output.totals("nested").entry("frame/shadow");
        assertThat(entry.text("nameSource")).isEqualTo("label");
        assertThat(entry.text("callSite")).matches("io\\.gpupass\\.it\\.[\\w.$]+\\(\\w+\\.java:\\d+\\)");
    }

    @Test
    void aSoleRegionInsideAPassNamesItAndIsNoPart() {
        Report totals = output.totals("inside").assertExactly(FRAMES, Map.of("sky", 1, "frame/ui/text", 1));
        assertThat(totals.entries()).flatMap(Report.Entry::parts).isEmpty();
    }

    @Test
    void oneRecordingTakesTheRegionThatIsOpenAtEachSubmit() {
        assertThat(output.totals("across buffers").passes())
                .isEqualTo(Map.of("left/eye", FRAMES / 2L, "right/eye", FRAMES / 2L));
    }

    @Test
    void aRegionSpansSubmits() {
        output.totals("across submits").assertExactly(FRAMES, Map.of("level", 1));
    }

    @Test
    void queueLabelsComeFirstInThePath() {
        output.totals("queue").assertExactly(FRAMES, Map.of("frame", 1, "frame/ui", 1));
    }

    @Test
    void debugMarkersNameRegionsAndObjects() {
        output.totals("markers").assertExactly(FRAMES, Map.of("marked", 1, "named", 1));
    }
}
