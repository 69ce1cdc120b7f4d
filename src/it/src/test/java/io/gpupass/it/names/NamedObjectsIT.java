package io.gpupass.it.names;

import static io.gpupass.it.hosts.Scenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class NamedObjectsIT {
    private static Output output;

    @BeforeAll
    static void fork() {
        output = Fork.host(NamedObjects.class, "precedence", "others").run();
    }

    @Test
    void theFirstNameThatExistsWins() {
        Report totals = output.totals("precedence")
                .assertExactly(
                        FRAMES,
                        Map.of(
                                "region",
                                1,
                                "render pass",
                                1,
                                "framebuffer",
                                1,
                                "view",
                                1,
                                "image",
                                1,
                                "NamedObjects.nameless",
                                1));
        assertThat(Stream.of("region", "view", "NamedObjects.nameless")
                        .map(it -> totals.entry(it).text("nameSource")))
                .containsExactly("label", "object", "callSite");
    }

    @Test
    void pipelinesNameDispatchesAndAnImageNamesOnlyThePassThatDrawsIntoIt() {
        output.totals("others")
                .assertExactly(FRAMES, Map.of("cull", 1, "sort", 1, "albedo", 1, "NamedObjects.others", 1));
    }

    @Test
    void aNameGoesWithItsObjectThoughTheHandleComesBack() {
        Output bare = Fork.host(NamedObjects.class, "reuse").withoutValidation().run();

        assertThat(Integer.parseInt(bare.fact("reused"))).isPositive();
        assertThat(bare.totals("reuse").passes())
                .isEqualTo(Map.of("menu", FRAMES / 3L, "Canvas.clear", 2L * FRAMES / 3));
    }
}
