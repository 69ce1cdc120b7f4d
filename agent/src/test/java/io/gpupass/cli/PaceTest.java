package io.gpupass.cli;

import static io.gpupass.cli.Made.MS;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.model.Hitch;
import io.gpupass.model.HitchCause;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntToLongFunction;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code compare --by frame}, and recordings with several devices. */
class PaceTest {
    @TempDir
    static Path folder;

    private static String steady;

    @BeforeAll
    static void record() throws IOException {
        steady = run("steady.jfr", frame -> 10 * MS);
    }

    /** The GPU does the same in every run. A frame of 50 ms is a hitch. */
    private static String run(String name, IntToLongFunction wallNs) throws IOException {
        return Made.write(folder.resolve(name), made -> {
            made.labels.name(0, "main");
            for (int frame = 0; frame < 600; frame++) {
                made.wallNs = wallNs.applyAsLong(frame);
                made.frameOf(MS);
                if (made.wallNs >= 50 * MS) {
                    made.recorder.hitch(
                            new Hitch(
                                    made.number,
                                    made.startNanos,
                                    made.wallNs,
                                    10 * MS,
                                    HitchCause.GC,
                                    "",
                                    made.wallNs,
                                    List.of()),
                            List.of());
                }
            }
        });
    }

    private static List<String> regressions(String base, String next) {
        Ran ran = Ran.command("compare", base, next, "--by", "frame");
        List<String> lines =
                ran.out().lines().filter(line -> line.startsWith("Regression")).toList();
        assertThat(ran.exit()).as("%s", ran).isEqualTo(lines.isEmpty() ? 0 : 1);
        return lines;
    }

    @Test
    void aHalvedFrameRateIsAlwaysPrintedAndFailsByFrame() throws IOException {
        String halved = run("halved.jfr", frame -> 20 * MS);
        assertThat(Ran.command("compare", steady, halved).fine())
                .contains(
                        "base pace: 100.0 frames a second, 1% low 100.0, 0 hitches",
                        "new pace:  50.0 frames a second, 1% low 50.0, 0 hitches");
        assertThat(regressions(steady, halved)).contains("Regression: frames a second went from 100.0 to 50.0.");
        assertThat(regressions(halved, steady)).isEmpty();
    }

    @Test
    void stuttersFailByTheLowAndByTheirNumber() throws IOException {
        assertThat(regressions(steady, run("stutters.jfr", frame -> frame % 50 == 49 ? 50 * MS : 10 * MS)))
                .containsExactly(
                        "Regression: 1% low went from 100.0 to 20.0.", "Regression: hitches went from 0 to 11.");
    }

    @Test
    void equalRunsWithJitterAndStrayStallsPass() throws IOException {
        Random random = new Random(1);
        List<String> runs = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            long usualNs = 10 * MS + random.nextInt(800_000);
            runs.add(run(
                    "equal" + i + ".jfr",
                    frame -> random.nextInt(300) == 0 ? 80 * MS : usualNs + random.nextInt(3_000_000)));
        }
        for (int i = 1; i < runs.size(); i++) {
            assertThat(regressions(runs.get(i - 1), runs.get(i))).isEmpty();
        }
    }

    @Test
    void onABusyMachineTwiceTheHitchesAreNoise() throws IOException {
        String some = run("some.jfr", frame -> frame % 24 == 0 ? 50 * MS : 30 * MS);
        String more = run("more.jfr", frame -> frame % 11 == 0 ? 50 * MS : 30 * MS);
        assertThat(Ran.command("compare", some, more, "--by", "frame").fine())
                .containsPattern("22 +49 +in noise  hitches");
    }

    private static String devices(String name, int launcherFrames, long gameNs) throws IOException {
        return Made.write(folder.resolve(name), made -> {
            made.labels.name(0, "launcher").name(1, "game");
            for (int frame = 0; frame < launcherFrames; frame++) {
                made.frameOf(MS);
            }
            made.nextDevice("Made GPU");
            for (int frame = 0; frame < 200; frame++) {
                made.frame(0, Made.pass(1, 0, gameNs));
            }
        });
    }

    @Test
    void aGameBehindALauncherWithMoreFramesIsJudged() throws IOException {
        String base = devices("base.jfr", 400, MS);
        String slower = devices("slower.jfr", 400, 2 * MS);
        Ran ran = Ran.command("compare", base, slower);
        assertThat(ran.exit()).isEqualTo(1);
        assertThat(ran.out())
                .containsSubsequence("Device 1:", "ok  launcher", "Device 2:", "Regression: game is 100.0% slower");
        assertThat(ran.err()).isEmpty();
        assertThat(Ran.command("compare", base, slower, "--device", "1").fine()).doesNotContain("game");

        Ran briefly = Ran.command("compare", base, devices("brief.jfr", 5, MS));
        assertThat(briefly.fine()).contains("ok  game").doesNotContain("launcher");
        assertThat(briefly.err())
                .contains("brief.jfr is not compared, because it has only 5 frames", "no device to match it");
    }
}
