package io.gpupass.cli;

import static io.gpupass.cli.Made.MS;
import static io.gpupass.cli.Made.pass;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.model.EndedBy;
import io.gpupass.model.Pass;
import io.gpupass.model.PassKind;
import io.gpupass.model.Statistics;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs whose frames are not all alike, with exact times and counts. */
class GateTest {
    private static final int SPLASH = 0;
    private static final int MAIN = 1;
    private static final int SHADOW = 2;
    private static final int BIG_SHADOW = 3;

    @TempDir
    Path folder;

    private int runs;

    private String run(int frames, IntFunction<List<Pass>> frame) throws IOException {
        return run(frames, 0, frame);
    }

    private String run(int frames, int droppedPasses, IntFunction<List<Pass>> frame) throws IOException {
        return Made.write(folder.resolve(++runs + ".jfr"), made -> {
            made.labels
                    .name(SPLASH, "splash")
                    .name(MAIN, "main")
                    .name(SHADOW, "shadow 512")
                    .name(BIG_SHADOW, "shadow 2048");
            for (int i = 0; i < frames; i++) {
                made.frame(droppedPasses, frame.apply(i).toArray(Pass[]::new));
            }
        });
    }

    private String game(int splashFrames, int shadow, long shadowMs) throws IOException {
        return run(
                splashFrames + 300,
                i -> i < splashFrames
                        ? List.of(pass(SPLASH, 0, MS))
                        : List.of(pass(MAIN, 0, MS), pass(shadow, MS, shadowMs * MS)));
    }

    private static String regression(String... words) {
        Ran ran = Ran.command(words);
        assertThat(ran.exit()).as(ran.toString()).isEqualTo(1);
        return ran.out();
    }

    @Test
    void aSplashScreenOfAnyLengthHidesNothingAndRaisesNoAlarm() throws IOException {
        String base = game(2_000, SHADOW, 1);

        assertThat(regression("compare", base, game(100, SHADOW, 3))).contains("shadow 512 is 200.0% slower");
        assertThat(regression("compare", base, game(2_000, BIG_SHADOW, 4)))
                .containsPattern("\\+150.0% .*SLOWER  \\(GPU busy, while main runs\\)");
        Ran.command("compare", base, game(2_000, BIG_SHADOW, 1)).fine();
        Ran.command("compare", base, game(1_500, SHADOW, 1)).fine();
        Ran.command("compare", base, game(0, SHADOW, 1)).fine();
    }

    private String shadowEvery(int frames) throws IOException {
        return run(
                300,
                i -> i % frames == 0
                        ? List.of(pass(MAIN, 0, 9 * MS), pass(SHADOW, 9 * MS, MS / 10))
                        : List.of(pass(MAIN, 0, 9 * MS)));
    }

    @Test
    void aPassThatRunsMoreOftenIsSlower() throws IOException {
        assertThat(regression("compare", shadowEvery(4), shadowEvery(1))).contains("shadow 512 is 300.0% slower");
    }

    private String job(int steps, long lastMs) throws IOException {
        return run(
                60 * (steps + 1),
                i -> List.of(i % (steps + 1) < steps ? pass(MAIN, 0, MS) : pass(SHADOW, 0, lastMs * MS)));
    }

    @Test
    void submitsOfAJobAreComparedOnlyWhileTheirMixIsTheSame() throws IOException {
        String base = job(4, 3);
        String longer = job(16, 3);

        Ran.command("compare", base, longer).refused("frame=Class.method", "shadow 512 is in 20.0%", "in 5.9%");
        Ran.command("compare", longer, base, "--by", "work").refused("frame=Class.method");
        Ran.command("compare", base, run(300, i -> List.of(pass(i % 50 == 49 ? SHADOW : MAIN, 0, MS))))
                .refused("frame=Class.method");
        Ran.command("compare", base, job(4, 3)).fine();
        assertThat(regression("compare", base, job(4, 6))).contains("shadow 512 is 100.0% slower");
    }

    private static Pass counted(int label, long workgroups, long fragments) {
        Statistics statistics = fragments < 0 ? null : new Statistics(3, 1, 1, fragments, 64 * workgroups);
        return new Pass(label, PassKind.RENDER, 0, 0, MS, MS, workgroups, statistics, List.of(), List.of(), 0, 0, 0);
    }

    private String work(int frames, long workgroups, long fragments) throws IOException {
        return run(
                frames, i -> i == 0 ? List.of(counted(SPLASH, 0, -1)) : List.of(counted(MAIN, workgroups, fragments)));
    }

    @Test
    void workIsExactAndNeedsNeitherWarmUpNorEqualLengths() throws IOException {
        String base = work(10, 0, 1_000);
        String more = work(10, 0, 1_020);

        Ran longer = Ran.command("compare", work(50, 0, 1_000), base, "--by", "work", "--threshold", "0");
        assertThat(longer.fine()).contains("No count has grown");
        assertThat(longer.err()).contains("only the first 10 of its 50 frames");
        Ran.command("compare", base, more, "--by", "work", "--threshold", "2").fine();
        assertThat(regression("compare", base, more, "--by", "work", "--threshold", "1")
                        .lines()
                        .filter(line -> line.startsWith("Regression")))
                .containsExactly("Regression: main has 918 fragment invocations instead of 900 (+2.0%, threshold 1%).");
        assertThat(regression("compare", base, work(10, 10, -1), "--by", "work"))
                .contains("main has 9 workgroups instead of 0", "Only passes and workgroups were judged")
                .doesNotContain("invocations");
    }

    @Test
    void workCountsANewPassAndRefusesDroppedOnes() throws IOException {
        String base = run(5, i -> List.of(counted(SHADOW, 0, 100)));

        assertThat(regression("compare", base, run(5, i -> List.of(counted(BIG_SHADOW, 0, 1_600))), "--by", "work"))
                .contains("the whole frame has 1,600 fragment invocations instead of 100", "New passes: shadow 2048.");
        Ran.command("compare", base, run(5, 1, i -> List.of(counted(SHADOW, 0, 100))), "--by", "work")
                .refused("5 dropped passes");
    }

    @Test
    void aPassThatIsDroppedInsteadOfTimedDoesNotPass() throws IOException {
        String base = game(0, SHADOW, 1);
        String blind = run(300, 1, i -> List.of(pass(MAIN, 0, MS)));

        Ran.command("compare", base, blind).refused("240 dropped passes", "may hide");
        Ran.command("compare", blind, blind).fine();
        assertThat(regression("compare", base, run(300, 1, i -> List.of(pass(MAIN, 0, 2 * MS)))))
                .contains("main is 100.0% slower");
    }

    private String withoutFrame(int dropped) throws IOException {
        return Made.write(folder.resolve(++runs + ".jfr"), made -> {
            for (int frame = 1; frame <= 6; frame++) {
                if (frame == dropped) {
                    made.recorder.framesDropped(++made.number, 1);
                } else {
                    made.frame(0, counted(MAIN, 0, 100));
                }
            }
        });
    }

    @Test
    void workRefusesADroppedFrameAmongThoseThatItJudges() throws IOException {
        String base = withoutFrame(0);

        Ran.command("compare", base, withoutFrame(3), "--by", "work").refused("1 dropped frame");
        Ran.command("compare", base, withoutFrame(6), "--by", "work").fine();
    }

    private String endedBy(EndedBy end, long ms) throws IOException {
        return Made.write(folder.resolve(++runs + ".jfr"), made -> {
            made.endedBy = end;
            for (int i = 0; i < 300; i++) {
                made.frameOf(ms * MS);
            }
        });
    }

    @Test
    void singleSubmitsAreNotComparedWithWholeJobs() throws IOException {
        String jobs = endedBy(EndedBy.METHOD, 8);
        String submits = endedBy(EndedBy.SUBMIT, 3);

        Ran.command("compare", jobs, submits).refused(submits, "each is one submit", "frame=");
        Ran.command("compare", submits, jobs, "--by", "work").refused(submits, "each is one submit");
        Ran.command("compare", jobs, endedBy(EndedBy.PRESENT, 8)).fine();
        Ran.command("compare", endedBy(EndedBy.UNKNOWN, 8), jobs).fine();
    }
}
