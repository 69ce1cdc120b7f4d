package io.gpupass.cli;

import static io.gpupass.cli.Made.MS;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.model.Calls;
import io.gpupass.model.DrawCounts;
import io.gpupass.model.DrawNode;
import io.gpupass.model.DrawShare;
import io.gpupass.model.EndedBy;
import io.gpupass.model.Frame;
import io.gpupass.model.Hitch;
import io.gpupass.model.HitchCause;
import io.gpupass.model.HostTimes;
import io.gpupass.model.Pass;
import io.gpupass.model.PassKind;
import io.gpupass.model.Pause;
import io.gpupass.model.Statistics;
import io.gpupass.publish.jfr.DeviceRecorder;
import io.gpupass.stacks.JavaFrame;
import io.gpupass.stacks.JavaStack;
import io.gpupass.timing.cpu.Activity;
import io.gpupass.timing.cpu.CpuShare;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rules of the findings, on made-up runs. Times are in milliseconds. */
class FindingsTest {
    private Path file;

    @BeforeEach
    void chooseFile(@TempDir Path folder) {
        file = folder.resolve("run.jfr");
    }

    private Map<String, Object> summary(Consumer<Made> script) throws IOException {
        return Ran.command("summary", Made.write(file, script), "--format", "json")
                .json();
    }

    private static List<String> found(Map<String, Object> summary) {
        return Ran.objects(summary.get("findings")).stream()
                .map(finding -> (finding.get("kind") + " " + finding.get("site")).strip())
                .toList();
    }

    private String text() {
        return Ran.command("summary", file.toString()).fine();
    }

    private static long ns(double ms) {
        return Math.round(ms * MS);
    }

    /** The methods come innermost first, and {@code Game.main} calls the last. */
    private static CpuShare in(double ms, String call, String... methods) {
        List<JavaFrame> frames = Stream.concat(Stream.of(methods), Stream.of("main"))
                .map(method -> new JavaFrame("my.Game", method, "Game.java", 7))
                .toList();
        return new CpuShare(new Activity(new JavaStack(frames), call), ns(ms), 1);
    }

    private static List<Pass> passes(Made made, double... ms) {
        List<Pass> passes = new ArrayList<>();
        long startNs = 0;
        for (double each : ms) {
            made.labels.name(passes.size(), "pass" + passes.size());
            passes.add(Made.pass(passes.size(), startNs, ns(each)));
            startNs += ns(each);
        }
        return passes;
    }

    /** Each frame lasts as long as its samples together, whose calls say how it waited. */
    private static void frames(Made made, int count, List<Pass> passes, CpuShare... shares) {
        long spanNs = passes.stream().mapToLong(Pass::durationNs).sum();
        long idleNs = spanNs - passes.stream().mapToLong(Pass::exclusiveNs).sum();
        long wallNs = nsIn(".*", shares);
        for (int i = 0; i < count; i++) {
            long begin = made.startNanos + 10 * MS * made.number++;
            HostTimes host = new HostTimes(
                    begin,
                    begin + wallNs,
                    begin + wallNs,
                    wallNs,
                    nsIn("vk.*Wait.*", shares),
                    nsIn("vkQueuePresentKHR", shares),
                    0,
                    0,
                    nsIn("sleep|glfwWaitEvents", shares),
                    EndedBy.UNKNOWN);
            List<Frame.Origin> origins = List.of(new Frame.Origin(0, begin, 64));
            made.recorder.frame(new Frame(made.number, spanNs, idleNs, 0, passes, origins, host, made.calls));
            made.recorder.cpuShares(made.number, List.of(shares));
        }
    }

    private static long nsIn(String calls, CpuShare... shares) {
        return Stream.of(shares)
                .filter(share -> share.activity().call().matches(calls))
                .mapToLong(CpuShare::ns)
                .sum();
    }

    private static void paced(Made made, int count) {
        frames(made, count, passes(made, 4), in(3, "", "update"), in(14, "sleep", "limit"));
    }

    private static void hitch(Made made, double ms, HitchCause cause, String... methods) {
        CpuShare share = in(ms, "", methods);
        frames(made, 1, passes(made, 4), share);
        List<String> stack = methods.length == 0
                ? List.of()
                : share.activity().stack().frames().stream()
                        .map(JavaFrame::location)
                        .toList();
        made.recorder.hitch(
                new Hitch(made.number, made.startNanos, ns(ms), 17 * MS, cause, "", ns(ms), stack), List.of(share));
        paced(made, 5);
    }

    @Test
    void aMethodNeedsATenthOfTheFrameAndTheGpuDoesNotCountWhereJavaLimits() throws IOException {
        assertThat(found(summary(made -> frames(
                        made, 90, passes(made, 8), in(1.8, "", "small"), in(2, "", "tenth"), in(15.2, "", "large")))))
                .containsExactly("java Game.large(Game.java:7)", "java Game.tenth(Game.java:7)");
        assertThat(text())
                .startsWith("1. Java limits the frame: the GPU works 8.0 of 19.0 ms. Game.large(Game.java:7) takes"
                        + " 15.2 ms in Java.")
                .contains("   Called from Game.main(Game.java:7)");
    }

    @Test
    void aProgramThatWaitsForInputIsToldSoAndIsNotSlow() throws IOException {
        Map<String, Object> summary = summary(made -> {
            for (int i = 0; i < 90; i++) {
                frames(made, 1, passes(made, 4), in(5, "", "update"), in(95, "glfwWaitEvents", "poll"));
                made.recorder.pause(new Pause(made.number, 95 * MS, List.of()));
            }
        });

        assertThat(found(summary)).isEmpty();
        assertThat(text())
                .contains(
                        "The program waits for input for 95% of the time. Apart from that a frame takes 5.0 ms, and the GPU works 4.0 ms.");
    }

    @Test
    void eachPauseIsTakenOutOfItsOwnFrame() throws IOException {
        Map<String, Object> summary = summary(made -> {
            made.labels.name(0, "main");
            for (int frame = 1; frame <= 200; frame++) {
                long pauseNs = frame % 3 == 0 ? frame * MS : 0;
                made.wallNs = 10 * MS + pauseNs;
                made.frameOf(MS);
                if (pauseNs > 0) {
                    made.recorder.pause(new Pause(frame, pauseNs, List.of("game.Menu.poll(Menu.java:" + frame + ")")));
                }
            }
        });

        assertThat(summary).containsEntry("low01PercentFps", 100.0);
        assertThat(text())
                .contains("in 66 frames. The longest pause took 198.000 ms, in game.Menu.poll(Menu.java:198).");
    }

    @Test
    void aPassNeedsATenthAndThereAreFiveAtMost() throws IOException {
        Map<String, Object> summary = summary(made -> frames(
                made,
                90,
                passes(made, 1.8, 2.1, 2.2, 2.3, 2.4, 2.5, 5.7),
                in(5, "", "update"),
                in(14, "vkWaitForFences", "begin")));
        assertThat(found(summary))
                .containsExactly("pass site6", "pass site5", "pass site4", "pass site3", "pass site2");
        assertThat(text()).startsWith("1. The GPU limits the frame: it works 19.0 of 19.0 ms.");
        assertThat(found(
                        summary(made -> frames(made, 90, passes(made, 1.8, 17.2), in(19, "vkWaitForFences", "begin")))))
                .containsExactly("pass site1");
    }

    @Test
    void aPassIsChargedOnlyWithWhatItSurelyTookAndStatisticsAddItsOverdraw() throws IOException {
        Statistics counted = new Statistics(0, 0, 0, 350, 0);
        List<Pass> passes = List.of(
                new Pass(0, PassKind.RENDER, 0, 0, 3 * MS, MS, 0, null, List.of(), List.of(), 0, 0, 0),
                new Pass(1, PassKind.RENDER, 0, 3 * MS, 16 * MS, 16 * MS, 0, counted, List.of(), List.of(), 0, 10, 10));
        assertThat(found(summary(made -> frames(made, 90, passes, in(19, "vkWaitForFences", "begin")))))
                .containsExactly("pass site1");
        assertThat(text()).contains("takes 16.0 ms of the GPU; the pass shades 3.5 fragments for each pixel");
    }

    @Test
    void aLimiterADisplayAndASteadyRateWithoutWaitsArePaced() throws IOException {
        assertThat(found(summary(made -> paced(made, 90)))).isEmpty();
        assertThat(text())
                .containsSubsequence(
                        "No findings.",
                        "a pace of 59 frames a second. Of each 17.0 ms the GPU has room for 13.0 ms more, and the"
                                + " render thread waits for 14.0 ms.",
                        "Not measured: leaks, which need memory=on.");
        for (CpuShare[] frame : List.of(
                new CpuShare[] {in(5, "", "update"), in(14, "vkQueuePresentKHR", "present")},
                new CpuShare[] {in(18, "", "update"), in(2, "sleep", "limit")},
                new CpuShare[] {in(5, "", "update"), in(11.67, "", "spin")})) {
            assertThat(found(summary(made -> frames(made, 90, passes(made, 4), frame))))
                    .isEmpty();
        }
        assertThat(text())
                .contains("The render thread hardly waits, so unless a limiter spins, that rate is chance:"
                        + " Game.spin(Game.java:7) takes 11.7 ms.");
    }

    @Test
    void aLimiterThatJittersKeepsItsPace() throws IOException {
        assertThat(found(summary(made -> {
                    paced(made, 90);
                    frames(made, 90, passes(made, 4), in(15.5, "", "update"), in(2.4, "sleep", "limit"));
                })))
                .isEmpty();
    }

    @Test
    void aLimitersSleepIsNoCostOfSlowFramesButAnotherWaitIs() throws IOException {
        assertThat(found(summary(made -> {
                    frames(
                            made,
                            90,
                            passes(made, 4),
                            in(2, "", "update"),
                            in(1, "wait", "join"),
                            in(14, "sleep", "limit"));
                    frames(
                            made,
                            90,
                            passes(made, 4),
                            in(2, "", "update"),
                            in(20, "wait", "join"),
                            in(4.3, "sleep", "limit"));
                })))
                .containsExactly("java Game.join(Game.java:7)");
    }

    @Test
    void theFramesThatMakeUpForAHitchDoNotRaiseThePace() throws IOException {
        summary(made -> {
            paced(made, 60);
            frames(made, 1, passes(made, 4), in(100, "", "load"));
            made.recorder.hitch(
                    new Hitch(61, made.startNanos, 100 * MS, 17 * MS, HitchCause.CPU, "", 83 * MS, List.of()),
                    List.of());
            frames(made, 2, passes(made, 2), in(3, "", "update"));
            paced(made, 27);
        });
        assertThat(text()).contains("a pace of 59 frames a second. Of each 17.0 ms");
    }

    @Test
    void aDisplaysRateIsNoPaceWhereTheGpuExplainsIt() throws IOException {
        assertThat(found(summary(made -> frames(
                        made, 300, passes(made, 6.1), in(4.7, "", "update"), in(6.4, "vkQueueWaitIdle", "pick")))))
                .startsWith("stall Game.pick(Game.java:7)");
        CpuShare[] presenting = {in(2, "", "update"), in(14.67, "vkQueuePresentKHR", "present")};
        assertThat(found(summary(made -> frames(made, 300, passes(made, 16.5), presenting))))
                .containsExactly("pass site0");
        assertThat(found(summary(made -> frames(made, 300, passes(made, 14), presenting))))
                .isEmpty();
    }

    @Test
    void oneStretchAtADisplaysRateIsNoPace() throws IOException {
        assertThat(found(summary(made -> frames(made, 60, passes(made, 4), in(16.67, "", "update")))))
                .containsExactly("java Game.update(Game.java:7)");
    }

    @Test
    void loadingAndAnIdleMenuNeitherMakeNorHideAFinding() throws IOException {
        assertThat(found(summary(made -> {
                    frames(made, 30, passes(made, 4), in(190, "", "load"));
                    paced(made, 300);
                    frames(made, 90, passes(made, 4), in(26, "", "fight"));
                })))
                .containsExactly("java Game.fight(Game.java:7)");
        assertThat(text()).contains("in 31% of the run: the GPU works 4.0 of 26.0 ms", "takes 26.0 ms");
    }

    @Test
    void manySmallMethodsAreChargedToTheirCaller() throws IOException {
        CpuShare[] steps = IntStream.range(0, 19)
                .mapToObj(i -> in(1, "", "step" + i, "think"))
                .toArray(CpuShare[]::new);
        assertThat(found(summary(made -> frames(made, 90, passes(made, 1), steps))))
                .containsExactly("java Game.think(Game.java:7)");
        assertThat(text()).contains("takes 19.0 ms with what it calls");
    }

    private static CpuShare atLine(int line, double ms, String call) {
        JavaStack stack = new JavaStack(List.of(new JavaFrame("my.Game", "render", "Game.java", line)));
        return new CpuShare(new Activity(stack, call), ns(ms), 1);
    }

    @Test
    void theLineIsOneThatMakesTheNamedCall() throws IOException {
        summary(made -> frames(
                made, 90, passes(made, 1), atLine(1, 8, "glClear"), atLine(2, 6, "glUniform1f"), atLine(2, 5, "")));
        assertThat(text())
                .contains("Game.render(Game.java:1) takes 19.0 ms (8.0 ms at that line), of which 8.0 ms in glClear.");
    }

    @Test
    void aCallThatOnlyWritesABufferOrTextureIsNoUpload() throws IOException {
        CpuShare[] calls = {
            in(6, "glClearBufferSubData", "clear"),
            in(5, "glCopyTexImage2D", "copy"),
            in(4.5, "glNamedBufferSubData", "mesh"),
            in(3.5, "glCompressedTexImage2D", "skin")
        };
        assertThat(found(summary(made -> frames(made, 90, passes(made, 1), calls))))
                .containsExactly(
                        "java Game.clear(Game.java:7)",
                        "java Game.copy(Game.java:7)",
                        "upload Game.mesh(Game.java:7)",
                        "upload Game.skin(Game.java:7)");
    }

    @Test
    void theUploadsAreThoseOfTheSlowFramesAndNotOfLoadingOrAMenu() throws IOException {
        summary(made -> {
            made.calls = new Calls(1, 1, 0, 0, 0, 1, 900_000_000, 0);
            paced(made, 30);
            made.calls = new Calls(1, 1, 0, 0, 0, 0, 0, 0);
            paced(made, 60);
            made.calls = new Calls(1, 1, 0, 0, 0, 1, 50_000_000, 0);
            frames(made, 90, passes(made, 1), in(25, "glTexSubImage2D", "map"));
        });
        assertThat(text()).contains("takes 25.0 ms in glTexSubImage2D; a frame uploads 50.0 MB in all.");
    }

    @Test
    void theThreadsTimeRanksByWhatTheGpuWouldLetItSave() throws IOException {
        CpuShare[] frame = {in(24, "glDrawElements", "blur"), in(8, "", "update"), in(1.4, "sleep", "limit")};
        assertThat(found(summary(made -> frames(made, 60, passes(made, 26), frame))))
                .containsExactly("pass site0", "java Game.blur(Game.java:7)", "java Game.update(Game.java:7)");
        assertThat(found(summary(made -> frames(made, 60, passes(made, 17.5), in(19, "", "update")))))
                .containsExactly("java Game.update(Game.java:7)");
    }

    @Test
    void aStallCountsOnlyIfItLeavesTheGpuIdleAndThenComesBeforeItsPass() throws IOException {
        assertThat(found(summary(made -> frames(
                        made, 90, passes(made, 16), in(3.5, "", "update"), in(15.5, "vkQueueWaitIdle", "pick")))))
                .containsExactly("stall Game.pick(Game.java:7)", "pass site0");
        assertThat(found(summary(made ->
                        frames(made, 90, passes(made, 18), in(1, "", "update"), in(18, "vkQueueWaitIdle", "pick")))))
                .containsExactly("pass site0");
    }

    /** Records 90 frames of one pass with this many draws, whose shares the caller adds. */
    private static void world(Made made, double passMs, int draws, CpuShare... shares) {
        made.labels.name(0, "world");
        long passNs = ns(passMs);
        frames(
                made,
                90,
                List.of(new Pass(0, PassKind.RENDER, 0, 0, passNs, passNs, 0, null, List.of(), List.of(), draws, 0, 0)),
                shares);
        made.recorder.drawShares(List.of(new DrawShare(0, 0, 90 * passNs, 0, 0, 90, DrawCounts.NONE)));
    }

    /** Records 90 frames of one pass, whose 200 draws are shared evenly among programs and all come from one line. */
    private static void drawing(Made made, double passMs, int programs, int line, CpuShare... shares) {
        world(made, passMs, 200, shares);
        DrawNode main = made.addNode(DrawNode.ROOT, DrawNode.Kind.METHOD, "Game.main");
        DrawNode method = made.addNode(main, DrawNode.Kind.METHOD, "Game.render");
        DrawCounts counts = new DrawCounts(90 * 200.0 / programs, 0, 0, 0, 0, 0);
        for (int i = 0; i < programs; i++) {
            DrawNode program = made.addNode(method, DrawNode.Kind.PIPELINE, "program " + i);
            int lines = made.addNode(program, DrawNode.Kind.LINES, "Game.java:7;Game.java:" + line)
                    .id();
            made.recorder.drawShares(List.of(new DrawShare(0, lines, 90 * ns(passMs) / programs, 0, 0, 9, counts)));
        }
    }

    @Test
    void aLineHasTheDrawsOfAllItsPrograms() throws IOException {
        assertThat(found(summary(made -> drawing(made, 19, 20, 9, in(19, "vkWaitForFences", "await")))))
                .containsExactly("draws Game.render(Game.java:9)");
        assertThat(text()).contains("takes 19.0 ms of the GPU in the pass \"world\" for 200 draws");
    }

    /** Records 90 frames of one pass of 19 ms, which is limited by the GPU. Its lines count from 1. */
    private static void drawingLines(Made made, double[] msOfLine, DrawCounts... inFrame) {
        int draws = (int) Stream.of(inFrame).mapToDouble(DrawCounts::draws).sum();
        world(made, 19, draws, in(19, "vkWaitForFences", "await"));
        DrawNode method = made.addNode(DrawNode.ROOT, DrawNode.Kind.METHOD, "Game.render");
        for (int i = 0; i < inFrame.length; i++) {
            int line = made.addNode(method, DrawNode.Kind.LINES, "Game.java:" + (i + 1))
                    .id();
            made.recorder.drawShares(
                    List.of(new DrawShare(0, line, 90 * ns(msOfLine[i]), 0, 0, 90, inFrame[i].times(90))));
        }
    }

    @Test
    void aCostlyLineHasNeitherTheTimeNorTheDrawsOfItsNeighbour() throws IOException {
        summary(made -> drawingLines(
                made, new double[] {18, 1}, new DrawCounts(2, 12, 0, 0, 0, 0), new DrawCounts(300, 900, 0, 300, 0, 0)));
        assertThat(text())
                .contains(
                        "Game.render(Game.java:1) takes 18.0 ms of the GPU in the pass \"world\" for 2 draws of 6 vertices. Try");
    }

    @Test
    void aPassWithALargeMeshIsNotBlamedForItsPixelsAlone() throws IOException {
        summary(made -> drawingLines(made, new double[] {19}, new DrawCounts(1, 500_000, 0, 0, 0, 0)));
        assertThat(text()).contains("of the GPU. A run draws 500,000 vertices. Try simpler meshes, a smaller target");
        summary(made -> drawingLines(made, new double[] {19}, new DrawCounts(1, 3, 0, 0, 0, 0)));
        assertThat(text()).contains("of the GPU. Try a smaller target");
    }

    @Test
    void aSlowCallIsPutDownToDrawsOnlyAtALineThatMakesThem() throws IOException {
        assertThat(found(summary(made -> drawing(made, 1, 1, 7, in(19, "vkCmdDraw", "render")))))
                .containsExactly("draws Game.render(Game.java:7)");
        assertThat(found(summary(made -> drawing(made, 1, 1, 9, in(19, "vkResetCommandPool", "render")))))
                .containsExactly("java Game.render(Game.java:7)");
    }

    @Test
    void aCountIsALowerBoundWhereManyDrawsHaveNoStack() throws IOException {
        for (int draws : new int[] {220, 300}) {
            summary(made -> {
                made.calls = new Calls(1, draws, 0, 0, 0, 0, 0, 0);
                drawing(made, 1, 1, 7, in(19, "vkCmdDraw", "render"));
            });
            assertThat(text()).contains(draws == 220 ? "ms for 220 draws" : "ms for at least 200 draws");
        }
    }

    @Test
    void aCountThatAMenuHasThinnedIsSaidToBeTheWholeRuns() throws IOException {
        summary(made -> {
            made.calls = new Calls(1, 0, 0, 0, 0, 0, 0, 0);
            paced(made, 90);
            made.recorder.drawShares(List.of(new DrawShare(0, 0, 90 * ns(4), 0, 0, 90, DrawCounts.NONE)));
            made.calls = new Calls(1, 200, 0, 0, 0, 0, 0, 0);
            drawing(made, 1, 1, 7, in(9, "vkCmdDraw", "render"));
        });
        assertThat(text()).contains("ms for 100 draws (a mean of the whole run). ");
    }

    /** These frames have no blocked time, as when the GPU's ticks have shown that the driver's thread lags. */
    @Test
    void aSwapThatWaitsForTheDriversThreadIsPutDownToTheDraws() throws IOException {
        assertThat(found(summary(made -> {
                    made.api = "opengl";
                    made.recorder = new DeviceRecorder(made.sink, made);
                    drawing(made, 1, 4, 9, in(1, "", "update"), in(18, "glfwSwapBuffers", "show"));
                })))
                .containsExactly("draws Game.render(Game.java:9)");
        assertThat(text())
                .startsWith(
                        "1. The driver limits the frame: the GPU works 1.0 of 19.0 ms. The render thread waits 18.0 ms"
                                + " for the driver's own thread. Game.render(Game.java:9) calls it most, for 200 draws");
    }

    @Test
    void aPassThatRunsInSomeFramesIsSaidTo() throws IOException {
        summary(made -> {
            for (int i = 0; i < 30; i++) {
                frames(made, 3, passes(made, 1), in(1, "vkWaitForFences", "await"));
                frames(made, 1, passes(made, 1, 8), in(9, "vkWaitForFences", "await"));
            }
        });
        assertThat(text())
                .containsPattern("site1 takes 2.\\d ms of the GPU \\(a mean: the pass is in 2\\d% of these frames");
    }

    @Test
    void aCauseIsAStutterIfItComesThreeTimesOrOnceFor200Ms() throws IOException {
        Map<String, Object> summary = summary(made -> {
            paced(made, 60);
            hitch(made, 199, HitchCause.CPU, "twice");
            hitch(made, 199, HitchCause.CPU, "twice");
            hitch(made, 200, HitchCause.CPU, "once");
            for (int i = 0; i < 3; i++) {
                hitch(made, 150, HitchCause.CPU, "read", "thrice");
                hitch(made, 60, HitchCause.PIPELINE, "effect" + Math.min(i, 1));
                hitch(made, 40, HitchCause.GC);
                hitch(made, 90, HitchCause.UNKNOWN);
            }
            hitch(made, 100, HitchCause.CPU, "read", "other");
        });
        assertThat(found(summary))
                .containsExactly(
                        "stutter Game.thrice(Game.java:7)",
                        "stutter Game.once(Game.java:7)",
                        "shaders Game.effect1(Game.java:7)",
                        "stutter");
        assertThat(Ran.objects(summary.get("worstHitches")))
                .extracting(hitch -> hitch.get("frameMs"))
                .containsExactly(200.0, 199.0, 199.0, 150.0, 150.0);
        assertThat(text()).containsPattern("200.000 +17.000 +73  cpu in Game.once\\(Game.java:7\\)");
    }

    @Test
    void aLongHitchWithSeveralCausesIsPlacedByItsSamples() throws IOException {
        assertThat(found(summary(made -> {
                    paced(made, 60);
                    frames(made, 1, passes(made, 4), in(300, "", "load"));
                    made.recorder.hitch(
                            new Hitch(
                                    61,
                                    made.startNanos,
                                    300 * MS,
                                    17 * MS,
                                    HitchCause.UNKNOWN,
                                    "",
                                    283 * MS,
                                    List.of()),
                            List.of(in(200, "", "load")));
                })))
                .containsExactly("stutter Game.load(Game.java:7)");
    }

    @Test
    void withoutSamplesItSaysWhatWasNotMeasured() throws IOException {
        assertThat(found(summary(made -> {
                    made.wallNs = 19 * MS;
                    IntStream.range(0, 90).forEach(frame -> made.frameOf(5 * MS));
                })))
                .isEmpty();
        assertThat(text()).contains("Java limits the frame", "code was not measured: record with cpu=on");
    }
}
