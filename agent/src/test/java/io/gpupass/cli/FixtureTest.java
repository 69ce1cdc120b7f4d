package io.gpupass.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** 100 frames of the demo on lavapipe, recorded by release 0.1.0. Never record it again: add a file for a new format. */
class FixtureTest {
    private final String file =
            Path.of(getClass().getResource("format-1.jfr").toURI()).toString();

    FixtureTest() throws URISyntaxException {}

    @Test
    void givesTheFiguresThatTheAgentLoggedInThatRun() {
        String[] findingsAndTables = Ran.command("summary", file).fine().split("\\R\\R", 2);
        assertThat(findingsAndTables[0])
                .startsWith("1. The GPU limits the frame: it works 140.8 of 149.1 ms. The render pass \"shadow\" at"
                        + " Renderer.shadowStage(Renderer.java:87) takes 73.9 ms of the GPU for 3 runs.")
                .contains("4. The garbage collector causes 1 stutter of 1696.1 ms", "leaks, which need memory=on");
        assertThat(findingsAndTables[1]).isEqualToNormalizingNewlines("""
                llvmpipe (LLVM 15.0.6, 256 bits) (vendor 0x10005, driver version 0x1)
                100 frames, 1 hitch, bound=gpu, clock=calibrated
                ms a frame: frame=174.444 span=159.521 occupancy=159.520 busy=159.520 idle=0.00041 blocked=142.671
                frames a second: 5.7, 1% low 0.59, 0.1% low 0.59

                ms/frame  exclusive  passes     p50      p95      p99      max    kind  pass
                  83.857     83.857    x3.0  78.714  150.699  174.851  235.885  render  shadow
                  49.291     49.291    x5.0  45.367   90.016  114.228  118.788  render  bloom
                  23.553     23.553    x1.0  20.186   42.836   58.308  110.425  render  geometry
                   2.820      2.820    x1.0   0.428    7.466   22.028   94.031  render  composite

                The worst hitches:
                      ms    usual  frame  cause
                1696.136  166.181     90  gc

                workgroups/frame  vertices  clipper in  clipper out  fragments  compute  pass
                               0    25,335      40,944       40,944    945,043        0  shadow
                               0        15           5           10     88,432        0  bloom
                               0     8,499      13,728       11,495     24,428        0  geometry
                               0         3           1            2      4,352        0  composite
                """);
        assertThat(Ran.objects(Ran.command("summary", file, "--format", "json")
                                .json()
                                .get("entries"))
                        .get(0))
                .containsEntry("totalMs", 8385.667393)
                .containsEntry("callSite", "io.gpupass.demo.render.Renderer.shadowStage(Renderer.java:87)");
    }

    @Test
    void keepsItsPassesHitchAndPauses() {
        List<Map<String, Object>> events =
                Ran.objects(Ran.command("trace", file, "-o", "-").json().get("traceEvents"));

        assertThat(events).filteredOn("cat", "pass").hasSize(1_000);
        assertThat(events).filteredOn("cat", "gc").hasSize(6);
        assertThat(events).filteredOn("cat", "hitch").extracting("name").containsExactly("hitch: gc");
    }
}
