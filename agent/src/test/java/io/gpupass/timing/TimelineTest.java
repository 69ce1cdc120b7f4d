package io.gpupass.timing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.gpupass.model.Frame;
import io.gpupass.model.FrameReport;
import io.gpupass.model.PassKind;
import io.gpupass.model.Report;
import io.gpupass.model.Smoothed;
import io.gpupass.timing.stats.History;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class TimelineTest {
    private final Rig rig = new Rig();

    @Test
    void aRunOf185FramesHasThreeWindows() {
        rig.addPlain(1, 185);
        rig.timeline.finish();
        assertThat(rig.windows)
                .extracting(Report::frame, Report::frames, Report::spanMs)
                .containsExactly(tuple(60L, 60L, 60.0), tuple(120L, 60L, 60.0), tuple(180L, 60L, 60.0));
        assertThat(rig.ledger.lastWindow().report()).isSameAs(rig.windows.get(2));
        assertThat(rig.ledger.currentReport().frames()).isEqualTo(5);
        assertThat(rig.ledger.totals().report().frames()).isEqualTo(185);
    }

    @Test
    void aWindowWithoutAFrameIsSilentAndItsDropsStayInTheTotals() {
        for (int number = 1; number <= 60; number++) {
            rig.add(Raw.dropped(number));
        }
        rig.addPlain(61, 118);
        rig.add(Raw.dropped(119));
        rig.add(Raw.skipped(120));
        assertThat(rig.windows)
                .extracting(Report::frame, Report::frames, Report::droppedFrames)
                .containsExactly(tuple(120L, 58L, 1L));
        assertThat(rig.ledger.totals().report().droppedFrames()).isEqualTo(61);
    }

    @Test
    void dropsThatOvertakeAPendingFrameCountInOrderAndTheLateFrameStillCounts() {
        rig.addPlain(1, 58);
        for (int number = 60; number <= 70; number++) {
            rig.add(Raw.dropped(number));
        }
        assertThat(rig.windows).isEmpty();
        rig.waitMs(1_000);
        assertThat(rig.ledger.totals().report().droppedFrames()).isEqualTo(11);
        assertThat(rig.windows)
                .extracting(Report::frames, Report::droppedFrames)
                .containsExactly(tuple(58L, 1L));
        rig.add(Raw.plain(59));
        assertThat(rig.ledger.currentReport().frames()).isEqualTo(1);
        assertThat(rig.ledger.history.last().frame()).isEqualTo(59);
    }

    @Test
    void lateFramesHoldOnlySoManyOthers() {
        rig.addPlain(1, 50);
        rig.addPlain(151, 151 + Reorder.MAX_HELD_FRAMES);
        assertThat(rig.windows.subList(0, 2))
                .extracting(Report::frame, Report::frames)
                .containsExactly(tuple(60L, 50L), tuple(180L, 30L));
    }

    @Test
    void eachKindOfLossIsExplainedOnce() {
        rig.add(Raw.read(1).pass(0, 0, 0).pass(0, 9, 5));
        rig.add(Raw.read(2).pass(0, 0, 0).pass(0, 9, 5));
        assertThat(rig.messages).containsExactly(Loss.ZERO_TICK.message(), Loss.BACKWARD_TICKS.message());
        assertThat(rig.ledger.totals().report().droppedFrames()).isEqualTo(2);
        assertThat(rig.ledger.totals().report().droppedPasses()).isZero();
    }

    @Test
    void aTimedWindowEndsByTheClockEvenWhileTheHostIsIdle() {
        Rig timed = new Rig(0, 500_000_000);
        timed.waitMs(7_000);
        timed.add(Raw.plain(1).endedAtMs(7_000));
        timed.add(Raw.plain(2).endedAtMs(7_000));
        timed.waitMs(499);
        assertThat(timed.windows).isEmpty();
        timed.waitMs(1);
        timed.waitMs(5_000);
        timed.add(Raw.plain(3).endedAtMs(12_500));
        timed.waitMs(500);
        assertThat(timed.windows)
                .extracting(Report::frame, Report::frames)
                .containsExactly(tuple(2L, 2L), tuple(3L, 1L));
    }

    @Test
    void framesThatTheTimingThreadGetsLateAndTogetherKeepTheWindowsOfTheirOwnTimes() {
        Rig timed = new Rig(0, 100_000_000);
        timed.nowNanos = 9_000_000_000L;
        long number = 0;
        for (long ms : new long[] {7_000, 7_050, 7_099, 7_100, 7_150, 7_990, 8_000}) {
            timed.timeline.add(Raw.plain(++number).endedAtMs(ms).asFrame(), timed.nowNanos);
        }
        timed.waitMs(0);
        assertThat(timed.windows)
                .extracting(Report::frame, Report::frames)
                .containsExactly(tuple(3L, 3L), tuple(5L, 2L), tuple(6L, 1L), tuple(7L, 1L));
    }

    @Test
    void aFrameThatIsReadBackAfterItsTimedWindowHasEndedJoinsTheNext() {
        Rig timed = new Rig(0, 100_000_000);
        timed.add(Raw.plain(1).endedAtMs(0));
        timed.waitMs(110);
        timed.add(Raw.plain(2).endedAtMs(90));
        timed.add(Raw.plain(3).endedAtMs(105));
        timed.waitMs(90);
        assertThat(timed.windows)
                .extracting(Report::frame, Report::frames)
                .containsExactly(tuple(1L, 1L), tuple(3L, 2L));
    }

    @Property(seed = "4", tries = 100)
    void inAnyOrderOfArrivalEveryFrameCountsOnceAndInItsOwnWindow(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 20) int interval) {
        Random random = new Random(seed);
        List<Raw> arrivals = new ArrayList<>();
        long[] readInWindow = new long[200 / interval + 1];
        long dropped = 0;
        for (int number = 1; number <= 200; number++) {
            int fate = random.nextInt(4);
            arrivals.add(fate == 0 ? Raw.dropped(number) : fate == 1 ? Raw.skipped(number) : Raw.plain(number));
            dropped += fate == 0 ? 1 : 0;
            readInWindow[(number - 1) / interval] += fate > 1 ? 1 : 0;
        }
        Collections.shuffle(arrivals, random);
        Rig shuffled = new Rig(interval, 0);
        arrivals.forEach(shuffled::add);
        assertThat(shuffled.frames).extracting(Frame::number).isSorted().doesNotHaveDuplicates();
        assertThat(shuffled.windows)
                .allSatisfy(window ->
                        assertThat(window.frames()).isEqualTo(readInWindow[(int) window.frame() / interval - 1]));
        assertThat(shuffled.windows.stream().mapToLong(Report::frames).sum()
                        + shuffled.ledger.currentReport().frames())
                .isEqualTo(shuffled.ledger.totals().report().frames())
                .isEqualTo(shuffled.frames.size());
        assertThat(shuffled.ledger.totals().report().droppedFrames())
                .isEqualTo(dropped)
                .isEqualTo(shuffled.droppedFrames);
    }

    @Test
    void resetClearsTheTotalsAlone() {
        rig.addPlain(1, 70);
        rig.ledger.reset(0);
        assertThat(rig.ledger.totals().report().entries()).isEmpty();
        rig.addPlain(71, 75);
        assertThat(rig.ledger.totals().report().frames()).isEqualTo(5);
        assertThat(rig.ledger.currentReport().frames()).isEqualTo(15);
        assertThat(rig.ledger.wholeRun.report().frames()).isEqualTo(75);
    }

    @Test
    void aPollerSeesEachFrameOnceAndCanTellAMissFromADrop() {
        assertThat(rig.ledger.history.last()).isEqualTo(FrameReport.EMPTY);
        rig.addPlain(1, 2);
        rig.add(Raw.dropped(3));
        rig.addPlain(4, 5);
        assertThat(rig.ledger.history.since(2))
                .extracting(FrameReport::frame, FrameReport::previous)
                .containsExactly(tuple(4L, 2L), tuple(5L, 4L));
        assertThat(rig.ledger.history.since(5)).isEmpty();
        rig.addPlain(6, 1_000);
        assertThat(rig.ledger.history.since(5)).hasSize(600);
        assertThat(rig.ledger.history.since(5).get(0).previous()).isEqualTo(400);
    }

    @Test
    void fewerFramesAreKeptWhenTheyAreHuge() {
        for (long number = 1; number <= 70; number++) {
            Raw raw = Raw.read(number);
            for (int pass = 0; pass < 2_560; pass++) {
                raw.pass(0, number * 10_000 + pass, number * 10_000 + pass + 1);
            }
            rig.add(raw);
        }
        assertThat(rig.ledger.history.since(0)).hasSize(History.MAX_PASSES / 2_560);
    }

    @Test
    void smoothedFollowsTheLatestFrameInGpuOrderAndAcrossWindows() {
        Rig small = new Rig(1, 0);
        small.add(
                Raw.read(1).pass(0, 1, 1_000_001).pass(1, 1_000_001, 2_000_001).pass(2, 2_000_001, 3_000_001));
        small.add(Raw.read(2).pass(0, 9_000_000, 11_000_000).pass(2, PassKind.COMPUTE, 7_000_000, 8_000_000));
        Smoothed smoothed = small.ledger.smoothed();
        assertThat(smoothed.spanMs()).isCloseTo(3.1, within(1e-9));
        assertThat(smoothed.entries()).containsExactly(new Smoothed.Entry("L2", 1.0), new Smoothed.Entry("L0", 1.1));
        assertThat(small.ledger.lastWindow().report().entries().get(0).smoothedMs())
                .isEqualTo(1.1);
        assertThat(small.ledger.history.last().passes())
                .containsExactly(
                        new FrameReport.Run("L2", "compute", 0, 0, 1, 1),
                        new FrameReport.Run("L0", "render", 0, 2, 2, 2));
    }
}
