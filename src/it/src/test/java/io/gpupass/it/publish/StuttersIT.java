package io.gpupass.it.publish;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Alone;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import java.nio.file.Path;
import java.util.List;
import javax.management.openmbean.CompositeData;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A busy machine adds hitches of its own, so these tests look at chosen frames only. */
@Alone
class StuttersIT {
    private static final String FILE = "\\(Stutters.java:\\d+\\)";

    private static Fork host(String scenario, String options) {
        return Fork.host(Stutters.class, scenario).withoutValidation().options("interval=1" + options);
    }

    /** The frame's hitch line, and the line after it. */
    private static String hitch(Output output, int frame) {
        List<String> lines = output.stderr()
                .lines()
                .dropWhile(line -> !line.startsWith("[GPU-HITCH f#" + frame + "]"))
                .limit(2)
                .toList();
        assertThat(lines).as("hitch %s in %s", frame, output).isNotEmpty();
        return String.join("\n", lines);
    }

    @Test
    void theCodeThatHeldUpAFrameIsNamedInTheLogTheBeanAndTheRecording(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("run.jfr");
        Output output = host("game", ",skip=Stutters.sleep,record=" + file).run();

        assertThat(hitch(output, Stutters.SAVE))
                .containsPattern("cause=cpu .*\n\\[GPU-STACK f#60] Stutters.saveGame" + FILE + " < Stutters.update"
                        + FILE + " < ");
        assertThat(hitch(output, Stutters.LOAD))
                .containsPattern("cause=cpu .*\n\\[GPU-STACK f#130] Stutters.loadChunk" + FILE);
        assertThat(hitch(output, Stutters.COMPILE))
                .containsPattern("cause=pipeline .*\n\\[GPU-STACK f#260] .* < Stutters.buildShader")
                .doesNotContain("VK10", "JNI", "Thread");

        CompositeData last = (CompositeData) output.bean("end").get("LastHitch");
        assertThat((String[]) last.get("stack"))
                .anyMatch(frame -> frame.matches("io.gpupass.it.publish.Stutters.buildShader" + FILE));
        assertThat(RecordingFile.readAllEvents(file))
                .filteredOn(event -> event.getEventType().getName().equals("gpupass.Hitch")
                        && event.getLong("frame") == Stutters.SAVE)
                .singleElement()
                .extracting(event -> event.getString("stack"))
                .asString()
                .startsWith("io.gpupass.it.publish.Stutters.saveGame(");
    }

    @Test
    void aFrameThatAnotherThreadRanDoesNotGetTheStackOfTheThreadBefore() {
        assertThat(hitch(host("handOver", "").run(), Stutters.SAVE))
                .contains("cause=cpu")
                .doesNotContain("[GPU-STACK");
    }

    @Test
    void anIdleWaitHasAStack() {
        Output output = host("idleWait", ",frame=Stutters.playFrame").run();

        assertThat(output.lines("[GPU-STACK"))
                .as("%s", output)
                .anyMatch(line -> line.contains("Stutters.renderThumbnail("));
    }

    @Test
    void whenAllPassesGrowNoneOfThemIsBlamed() {
        assertThat(hitch(host("allGrow", "").run(), Stutters.ALL_GROW)).contains(" cause=gpu ");
    }

    @Test
    void aSteadyHeavyStepOfAJobIsNoHitchAndNorIsTheWaitForIt() {
        Output output = host("jobs", ",slots=64").run();

        Report totals = output.totals("end");
        assertThat(totals.entry("heavy").passes()).isEqualTo(Stutters.JOBS);
        assertThat(totals.entry("heavy").number("p50Ms"))
                .as("long enough for a hitch")
                .isGreaterThan(12);
        assertThat(output.lines("[GPU-HITCH f#"))
                .filteredOn(line -> Integer.parseInt(line.split("[#\\]]", -1)[1]) % Stutters.SUBMITS_IN_JOB <= 1)
                .hasSizeLessThan(Stutters.JOBS / 2);
    }
}
