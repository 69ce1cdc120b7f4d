package io.gpupass.opengl;

import static io.gpupass.opengl.BufferingDriver.spin;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.frames.FrameSource;
import io.gpupass.model.Frame;
import io.gpupass.model.HostTimes;
import io.gpupass.options.Options;
import io.gpupass.stream.Event;
import io.gpupass.stream.Marker;
import io.gpupass.stream.SubmitResult;
import io.gpupass.timing.FrameReader;
import io.gpupass.timing.RawFrame;
import io.gpupass.vulkan.fake.FakeReporter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a real GPU's driver shows: it holds commands back, and flushes when it likes. */
class PiecesTest {
    private static final long DRAW_NS = 10;
    private static final long MS = 1_000_000;

    private final BufferingDriver driver = new BufferingDriver();
    private final FakeReporter reporter = new FakeReporter();
    private final GlCalls calls = new GlCalls(Options.parse("", Map.of()), reporter);

    @BeforeEach
    void useDriver() {
        calls.contexts.useDriver(driver);
    }

    @ParameterizedTest
    @ValueSource(ints = {900, 2_000, 5_000})
    void aPassOfManyDrawsIsCutBeforeTheDriversBufferIsFull(int count) {
        driver.bufferedDraws = 1_600;
        frames(8, () -> draws(count, 500));

        assertThat(submits()).hasSize(8).allMatch(submit -> lengthNs(submit) == count * DRAW_NS);
        assertThat(reporter.warnings).isEmpty();
    }

    /** Some of these buffers split only every second or third frame. */
    @ParameterizedTest
    @CsvSource({"300, 2000", "900, 400", "900, 1000"})
    void piecesShrinkUntilASmallerBufferHoldsThem(int bufferedDraws, int count) {
        driver.bufferedDraws = bufferedDraws;
        frames(40, () -> draws(count, 1_000));

        assertThat(submits().subList(30, 40)).allMatch(submit -> lengthNs(submit) == count * DRAW_NS);
    }

    /** The first draw keeps the GPU behind, so that each flush leaves just its gap. The others are ten buffers' worth. */
    @Test
    void aPassKeepsTheGapsThatTheDriversOwnFlushesWouldLeave() {
        driver.gapNs = 6_000;
        frames(2, () -> {
            draw(10_000 * MS);
            draws(11_200, 0);
        });

        assertThat(submits())
                .hasSize(2)
                .allMatch(submit -> lengthNs(submit) == 10_000 * MS + 11_200 * DRAW_NS + 10 * driver.gapNs);
    }

    @ParameterizedTest
    @ValueSource(ints = {500, 2_000})
    void piecesShrinkWhileTheDriversThreadLagsAndTheWaitForItIsNotTheDisplays(int count) {
        driver.bufferedDraws = 300;
        driver.threadNsPerDraw = 10_000;
        driver.gapNs = 0;
        driver.threadWaits(100_000 * MS);
        frames(50, () -> draws(count, 0));

        List<SubmitResult> settled = submits().subList(25, 50);
        assertThat(settled).allMatch(submit -> lengthNs(submit) == count * DRAW_NS);
        RawFrame frame = RawFrame.of(1, settled.get(0));
        frame.end().presentNs = count * driver.threadNsPerDraw / 2;
        frame.end().waitNs = frame.end().presentNs + 5 * MS;
        HostTimes host = frame.host();
        assertThat(host.presentNs()).isZero();
        // Nothing shows how long the driver took for the first piece.
        assertThat(host.waitNs()).isBetween(5 * MS, 6 * MS);
    }

    @Test
    void aThreadThatLagsIsNoticedAfterTheGpuWasBehind() {
        driver.bufferedDraws = 300;
        driver.gapNs = 0;
        frames(35, () -> {
            draw(10_000 * MS);
            draws(2_000, 0);
        });
        driver.threadNsPerDraw = 10_000;
        driver.threadWaits(1_000_000 * MS);
        frames(60, () -> draws(2_000, 0));

        assertThat(submits().subList(85, 95)).allMatch(submit -> lengthNs(submit) == 2_000 * DRAW_NS);
    }

    @Test
    void aDoubtInATrialShrinksThePiecesNoMoreThanAnother() {
        GlPacing pacing = new GlPacing(false, true);
        for (int batch = 0; batch < 40; batch++) {
            endAndRead(pacing, 600, false, batch == 10 || batch == 31);
        }

        assertThat(pacing.drawsPerFlush()).isEqualTo(373);
    }

    /** The program is the slower one here, so the thread has done each piece before it gets the next. */
    @Test
    void piecesShrinkWhereADriversThreadSplitsThemAfterTheirFlush() {
        driver.bufferedDraws = 300;
        driver.threadNsPerDraw = 10_000;
        driver.gapNs = 0;
        frames(30, () -> draws(1_000, 12_000));

        // The gaps add 20 microseconds at most, and a split adds the thread's time for the rest of its piece.
        assertThat(submits().subList(20, 30)).allMatch(submit -> lengthNs(submit) < 1_000 * DRAW_NS + 20_000);
    }

    /** Each piece takes 300 microseconds to reach the GPU, however small it is. */
    @ParameterizedTest
    @CsvSource({"3000, 64", "30000, 560"})
    void piecesShrinkOnlyWhereFlushesAreCheap(long flushNs, int expectedDraws) {
        GlPacing pacing = new GlPacing(false, true);
        for (int batch = 0; batch < 20; batch++) {
            pacing.cuts.begin(flushNs, flushNs);
            pacing.cuts.add(MS, MS, 300_000, 0);
            pacing.cuts.add(MS, MS, 300_000, 0);
            endAndRead(pacing, 10_000, false, false);
        }

        assertThat(pacing.drawsPerFlush()).isEqualTo(expectedDraws);
    }

    @Test
    void aDriverThatOnlyWaitsForTheDisplayDoesNotLag() {
        driver.threadWaits(100_000 * MS);
        frames(3, () -> {
            draws(1_000, 0);
            driver.threadWaits(16 * MS);
            draws(1_000, 0);
        });

        assertThat(submits()).hasSize(3).allMatch(submit -> submit.driverLagNs == 0);
    }

    @Test
    void aWaitInTheAgentsQuestionAfterASwapBelongsToThatSwap() {
        driver.questionNs = 2 * MS;
        frames(1, () -> draw(DRAW_NS));

        assertThat(events(Marker.class).get(0).presentNs).isGreaterThanOrEqualTo(2 * MS);
    }

    @Test
    void anInexactClockRaisesNoDoubt() {
        driver.questionNs = 90_000;
        driver.tickErrorNs = 80_000;
        frames(8, () -> draws(5_000, 500));

        assertThat(reporter.warnings).isEmpty();
    }

    @Test
    void aPassThatEndsJustBeforeAReadBackReturnsIsNotInDoubt() {
        driver.tickErrorNs = -MS;
        frames(1, () -> {
            draw(4 * MS);
            calls.before(GlCall.READ_BACK, null, 0, 0, 0);
            driver.deliver();
            spin(4 * MS);
            calls.after(GlCall.READ_BACK, 0, 0, 4 * MS);
        });

        assertThat(submits().get(0).timed.doubt(0)).isZero();
    }

    @Test
    void aRareDoubtLeavesThePiecesAsTheyAre() {
        GlPacing pacing = new GlPacing(false, true);
        int atFirst = pacing.drawsPerFlush();
        for (int batch = 0; batch < 1_000; batch++) {
            endAndRead(pacing, 2_000, false, batch % 100 == 0);
        }

        assertThat(pacing.drawsPerFlush()).isEqualTo(atFirst);
    }

    @Test
    void aGpuThatIsBehindGetsNoMoreFlushes() {
        Runnable frame = () -> {
            draw(10_000 * MS);
            draws(3_000, 0);
        };
        frames(40, frame);
        driver.flushes = 0;
        frames(1, frame);

        assertThat(driver.flushes).isZero();
    }

    @Test
    void oneWaitInATrialDoesNotBringTheFlushesBack() {
        GlPacing pacing = new GlPacing(false, true);
        for (int batch = 0; batch < 40; batch++) {
            pacing.cuts.begin(6_000, 3_000);
            pacing.cuts.add(batch == 31 ? MS : 6_000, MS, 10 * MS, 0);
            endAndRead(pacing, 10_000, true, false);
        }

        assertThat(pacing.drawsPerFlush()).isEqualTo(Integer.MAX_VALUE);
    }

    /** In 60 frames, two trials each cut off five pieces of 99 draws, and flush once more to measure the gap. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void trialsTakePlaceHoweverManyFramesAreReadTogether(int together) {
        Runnable frames = () -> {
            for (int frame = 1; frame <= 60; frame++) {
                draws(500, 0);
                driver.holdsResults = frame % together != 0;
                call(GlCall.SWAP, 1, 0, 0);
            }
        };
        frames.run();
        driver.flushes = 0;
        frames.run();

        assertThat(driver.flushes).isEqualTo(2 * 6);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aTrialCutsTheLargestBatchIntoFewPieces(int first) {
        GlPacing pacing = new GlPacing(false, true);
        int cuts = 0;
        for (int batch = 0; batch < 105; batch++) {
            int draws = batch % 2 == first ? 10_000 : 100;
            cuts += batch < 45 ? 0 : (draws - 1) / pacing.drawsPerFlush();
            endAndRead(pacing, draws, true, false);
        }

        assertThat(cuts).isEqualTo(2 * 4);
    }

    @Test
    void aTileBasedGpuIsNeverFlushed() {
        driver.renderer = "Mali-G78";
        frames(2, () -> draws(5_000, 0));

        assertThat(driver.flushes).isZero();
    }

    @Test
    void theTimeAfterAWaitOfTheProgramsIsIdle() {
        frames(1, () -> {
            draw(DRAW_NS);
            call(GlCall.WAIT, 0, 0, 0);
            spin(2 * MS);
            draw(DRAW_NS);
        });

        assertThat(submits()).singleElement().matches(submit -> lengthNs(submit) == 2 * DRAW_NS);
    }

    @Test
    void whatCannotBeToldApartIsAnUpperBoundAndNotBusy() {
        frames(1, () -> {
            draw(DRAW_NS);
            draw(DRAW_NS);
            driver.deliver();
            spin(MS);
            draw(DRAW_NS);
        });

        Frame frame = new FrameReader(device().device(), loss -> {})
                .read(RawFrame.of(0, submits().get(0)));
        // Were this thread held up for long, the wait would be a stutter, and taken out.
        boolean stutter = reporter.warnings.contains(GlCause.STUTTER.template());
        assertThat(reporter.warnings)
                .hasSize(1)
                .allMatch(said -> stutter || said.equals(GlCause.UPPER_BOUND.template()));
        assertThat(frame.passes().get(0).durationNs() - frame.busyNs()).isGreaterThan(stutter ? -1 : MS / 2);
    }

    @Test
    void aStutterAfterTheDriverHasFlushedIsTakenOut() {
        frames(1, () -> {
            draw(DRAW_NS);
            driver.deliver();
            spin(300 * MS);
            draw(DRAW_NS);
        });

        assertThat(lengthNs(submits().get(0))).isLessThan(150 * MS);
        assertThat(reporter.warnings).containsExactly(GlCause.STUTTER.template());
    }

    @Test
    void noStampIsWrittenIntoAMultiviewFramebuffer() {
        frames(1, () -> {
            draw(DRAW_NS);
            call(GlCall.BIND_FRAMEBUFFER, Gl.FRAMEBUFFER, 1, 0);
            call(
                    GlCall.ATTACH,
                    (long) Gl.FRAMEBUFFER << Integer.SIZE | Gl.COLOR_ATTACHMENT0,
                    7,
                    GlFramebuffer.MULTIVIEW);
            driver.stamps = 0;
            draws(2_000, 0);
            call(GlCall.FLUSH, 0, 0, 0);
        });

        assertThat(driver.stamps).isZero();
        assertThat(submits())
                .singleElement()
                .matches(submit -> submit.timed.passes() == 1 && submit.droppedPasses == 1);
        assertThat(reporter.warnings).containsExactly(GlCause.MULTIVIEW.template());
    }

    @Test
    void aQueryThatWasDeletedAfterAFaultIsNeverPolled() {
        draw(DRAW_NS);
        reporter.stopState().stop("A fault.");
        call(GlCall.USE_QUERY, Gl.TIME_ELAPSED, 1, 0);
        assertThat(driver.deleted).isNotEmpty();
        device().endFrame();
        assertThat(driver.pollsOfDeleted).isZero();
    }

    private static void endAndRead(GlPacing pacing, int draws, boolean gpuWasBehind, boolean inDoubt) {
        int drawsPerFlush = pacing.drawsPerFlush();
        pacing.ended(draws);
        pacing.learn(drawsPerFlush, draws, gpuWasBehind, inDoubt);
    }

    private void frames(int count, Runnable body) {
        for (int i = 0; i < count; i++) {
            body.run();
            call(GlCall.SWAP, 1, 0, 0);
        }
    }

    private void draws(int count, long javaNs) {
        for (int i = 0; i < count; i++) {
            spin(javaNs);
            draw(DRAW_NS);
        }
    }

    private void draw(long ns) {
        if (!calls.continuesPass(0, 0, 0)) {
            calls.before(GlCall.DRAW, null, 0, 0, 0);
        }
        driver.draw(ns);
    }

    private void call(GlCall call, long a, long b, long c) {
        boolean followUp = calls.before(call, null, a, b, c);
        if (call.blocking != null || call == GlCall.FLUSH) {
            driver.deliver();
        }
        if (followUp) {
            calls.after(call, a, b, 0);
        }
    }

    private FrameSource device() {
        return reporter.devices.get(0);
    }

    private List<SubmitResult> submits() {
        return events(SubmitResult.class);
    }

    private <T extends Event> List<T> events(Class<T> kind) {
        return Stream.generate(device().events()::poll)
                .takeWhile(Objects::nonNull)
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    private static long lengthNs(SubmitResult submit) {
        return submit.timed.endTick(0) - submit.timed.beginTick(0);
    }
}
