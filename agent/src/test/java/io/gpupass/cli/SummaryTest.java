package io.gpupass.cli;

import static io.gpupass.cli.Made.MS;
import static io.gpupass.cli.Made.pass;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.gpupass.model.EndedBy;
import io.gpupass.model.Pass;
import io.gpupass.model.PassKind;
import io.gpupass.model.Pause;
import io.gpupass.model.Statistics;
import io.gpupass.timing.stats.AsideShare;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jdk.jfr.Recording;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SummaryTest {
    private Path file;

    @BeforeEach
    void chooseFile(@TempDir Path folder) {
        file = folder.resolve("a run.jfr");
    }

    private static Map<String, Object> json(String run) {
        return Ran.command("summary", run, "--format", "JSON").json();
    }

    @Test
    void keepsPartsStatisticsWorkgroupsQueuesAndDrops() throws IOException {
        String run = Made.write(file, made -> {
            made.labels.name(0, "main").name(1, "opaque").name(2, "cull");
            for (int i = 0; i < 4; i++) {
                made.frame(
                        i == 0 ? 3 : 0,
                        new Pass(
                                0,
                                PassKind.RENDER,
                                0,
                                0,
                                4 * MS,
                                4 * MS,
                                0,
                                new Statistics(3, 1, 1, 100, 0),
                                List.of(new Pass.Part(1, MS, 2 * MS)),
                                List.of(),
                                0,
                                0,
                                0),
                        new Pass(2, PassKind.COMPUTE, 1, MS, MS, MS, 64, null, List.of(), List.of(), 0, 0, 0));
            }
            made.recorder.framesDropped(6, 2);
        });

        Map<String, Object> report = json(run);
        assertThat(report)
                .containsAllEntriesOf(Map.of(
                        "device",
                        "Made GPU",
                        "frame",
                        6.0,
                        "frames",
                        4.0,
                        "spanMs",
                        16.0,
                        "occupancyMs",
                        20.0,
                        "frameMs",
                        40.0,
                        "blockedMs",
                        4.0,
                        "droppedPasses",
                        3.0,
                        "droppedFrames",
                        2.0,
                        "clock",
                        "calibrated"));
        assertThat(Ran.objects(report.get("entries")).subList(0, 1))
                .extracting(
                        "label", "kind", "totalMs", "passes", "workgroups", "statistics.fragmentInvocations", "parts")
                .first()
                .isEqualTo(tuple(
                        "main",
                        "render",
                        16.0,
                        4.0,
                        0.0,
                        400.0,
                        List.of(Map.of("label", "opaque", "totalMs", 8.0, "passes", 4.0))));
        assertThat(Ran.objects(report.get("entries")).get(1))
                .containsAllEntriesOf(
                        Map.of("label", "cull", "kind", "compute", "workgroups", 256.0, "statistics", Map.of()));
        assertThat(Ran.command("summary", run).fine())
                .contains("Dropped, and in no figure: 2 frames, and 3 passes")
                .contains("frames a second: 100.0, 1% low 100.0, 0.1% low 100.0")
                .containsPattern("4.000 +4.000 +x1.0 +4.000 +4.000 +4.000 +4.000 +render  main")
                .containsPattern("2.000 +x1.0 +part    opaque")
                .containsPattern("64 +- +- +- +- +-  cull");
    }

    @Test
    void countsTheWorkOfAPassThatRunsInSomeFrames() throws IOException {
        String run = Made.write(file, made -> {
            made.labels.name(0, "main").name(1, "cull");
            made.frame(0, new Pass(1, PassKind.COMPUTE, 0, 0, MS, MS, 1, null, List.of(), List.of(), 1, 0, 0));
            for (int i = 0; i < 3; i++) {
                made.frameOf(MS);
            }
        });

        assertThat(Ran.command("summary", run).fine()).containsPattern("workgroups/frame  pass\\s+0.25  cull");
    }

    @Test
    void onlyAnOutputWithLowsSaysThatTheyLeaveOutPauses() throws IOException {
        String run = Made.write(file, made -> {
            made.frameOf(MS);
            made.recorder.pause(new Pause(1, 5 * MS, List.of()));
        });
        String note = "The lows leave out waits for input, in 1 frame.";

        assertThat(Ran.command("summary", run).fine()).contains(note);
        assertThat(Ran.command("report", run, "-o", "-").fine()).containsOnlyOnce(note);
        assertThat(Ran.command("flame", run).err())
                .contains("no samples of draws")
                .doesNotContain(note);
    }

    @Test
    void usesEachIdsFinalTextAndAddsUpEqualOnes() throws IOException {
        String run = Made.write(file, made -> {
            made.labels.name(0, "Engine.begin").name(1, "Engine.begin").name(2, "early");
            made.frameOf(MS, 2 * MS, 3 * MS);
            made.awaitWritten();
            made.labels.name(0, "Engine.shadow").name(1, "Engine.bloom").name(2, "Engine.bloom");
            made.frameOf(MS, 2 * MS, 3 * MS);
        });

        assertThat(Ran.objects(json(run).get("entries")))
                .extracting("label", "totalMs", "passes", "maxMs")
                .containsExactly(tuple("Engine.bloom", 10.0, 4.0, 5.0), tuple("Engine.shadow", 2.0, 2.0, 1.0));
    }

    @Test
    void aMissingStartIsSaid() throws IOException {
        Path tail = file.resolveSibling("tail.jfr");
        try (Recording late = new Recording()) {
            Made.write(file, made -> {
                made.frameOf(MS);
                made.frameOf(MS);
                made.awaitWritten();
                late.start();
                for (int i = 0; i < 120; i++) {
                    made.frameOf(MS);
                }
            });
            late.dump(tail);
        }
        String note = "begins at frame 3: the 2 frames recorded earlier";

        assertThat(json(tail.toString())).containsEntry("firstFrame", 3.0).containsEntry("frames", 120.0);
        assertThat(Ran.command("summary", tail.toString()).fine()).contains(note);
        List<String> csv = Ran.command("summary", tail.toString(), "--format=csv")
                .fine()
                .lines()
                .toList();
        assertThat(csv.get(1).split(",", -1)[List.of(csv.get(0).split(",", -1)).indexOf("firstFrame")])
                .isEqualTo("3");
        assertThat(Ran.command("report", tail.toString(), "-o", "-").fine()).contains(note);
        assertThat(Ran.command("compare", file.toString(), tail.toString()).err())
                .hasLineCount(1)
                .contains("tail.jfr " + note);
        assertThat(Ran.command("summary", file.toString()).fine()).doesNotContain("begins at");
    }

    @Test
    void keepsDevicesApartThatTookOneNumberInTurn() throws IOException {
        String run = Made.write(file, made -> {
            made.frameOf(MS);
            made.nextDevice("Second GPU");
            made.frameOf(2 * MS);
            made.frameOf(2 * MS);
        });

        assertThat(json(run)).containsEntry("device", "Second GPU").containsEntry("spanMs", 4.0);
        assertThat(Ran.objects(json(run).get("otherDevices")))
                .extracting("device", "deviceNumber", "spanMs")
                .containsExactly(tuple("Made GPU", 1.0, 1.0));
        Ran.command("report", run, "--device", "3").refused("a run.jfr", "device 3", "1, 2");
    }

    @Test
    void labelsStayTextInASpreadsheetAndATerminal() throws IOException {
        List<String> labels = List.of(
                "=1+1",
                " @x",
                "-2",
                "a,\"b\"",
                "1/2",
                "007",
                "TRUE",
                "march 2",
                "march",
                "\u5f71",
                "3d pass",
                "\033[2Jx");
        String run = Made.write(file, made -> {
            Pass[] passes = new Pass[labels.size()];
            for (int id = 0; id < passes.length; id++) {
                made.labels.name(id, labels.get(id));
                passes[id] = pass(id, 0, (20 - id) * MS);
            }
            made.frame(0, passes);
        });

        assertThat(Ran.command("summary", run, "--format=csv")
                        .fine()
                        .lines()
                        .map(row -> row.split(",(render|kind),", -1)[0]))
                .containsExactly(
                        "label",
                        "\"'=1+1\"",
                        "\"' @x\"",
                        "\"'-2\"",
                        "\"a,\"\"b\"\"\"",
                        "\"'1/2\"",
                        "\"'007\"",
                        "\"'TRUE\"",
                        "\"'march 2\"",
                        "march",
                        "\"\u5f71\"",
                        "\"3d pass\"",
                        "\"?[2Jx\"");
        assertThat(Ran.command("summary", run).fine()).doesNotContain("\033");
    }

    /** More than Flight Recorder's buffers hold, so that it writes them out of order. */
    @Test
    void readsEveryFrameOfALongRunInOrder() throws IOException {
        String run = Made.write(file, made -> {
            for (int i = 0; i < 30_000; i++) {
                made.frameOf(i < 29_700 ? 1_000 : 2_000, 10, 10, 10);
            }
        });

        Map<String, Object> report = json(run);
        assertThat(report).containsEntry("frames", 30_000.0).containsEntry("droppedFrames", 0.0);
        assertThat((double) Ran.objects(report.get("entries")).get(0).get("smoothedMs"))
                .isBetween(0.001999, 0.002);
    }

    @Test
    void listsWorkThatWasSetAsideAlsoWithoutAFrame() throws IOException {
        String run = Made.write(file, made -> {
            made.labels.name(0, "upload");
            made.recorder.setAside(List.of(new AsideShare(0, "transfer", 3, 12 * MS)));
        });

        assertThat(Ran.command("summary", run).fine())
                .contains("0 frames")
                .containsPattern("12.000 +3 +transfer  upload")
                .doesNotContain("NaN", "begins at");
        assertThat(json(run)).containsEntry("frames", 0.0).containsEntry("firstFrame", 0.0);
        assertThat(Ran.command("summary", run, "--format", "csv").fine()).contains(",3,12.000000");
        for (String command : List.of("report", "flame", "trace")) {
            Ran.command(command, run).refused("no GPU frame", "summary lists");
        }
    }

    @Test
    void saysThatDroppedSubmitsMaySkewTheRanking() throws IOException {
        for (EndedBy end : List.of(EndedBy.SUBMIT, EndedBy.PRESENT)) {
            String run = Made.write(file, made -> {
                made.endedBy = end;
                made.frameOf(MS);
                made.recorder.framesDropped(2, 1);
            });

            assertThat(Ran.command("summary", run).fine().contains("The ranking may be skewed"))
                    .isEqualTo(end == EndedBy.SUBMIT);
        }
    }

    @Test
    void noOutputReplacesARecordingWhateverItsName() throws IOException {
        String run = Made.write(file, made -> made.frameOf(MS));
        Path base = Files.copy(file, file.resolveSibling("run.jfr.old"));

        Ran.command("flame", run, "--base", base.toString(), "-o", base.toString())
                .refused("is a recording");
        assertThat(base).hasSameBinaryContentAs(file);
    }
}
