package io.gpupass.timing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.gpupass.model.DeviceInfo;
import io.gpupass.model.Frame;
import io.gpupass.model.Pass;
import io.gpupass.model.Ticks;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class FrameReaderTest {
    private final List<Loss> losses = new ArrayList<>();
    private final FrameReader reader = reader(1, false);

    private FrameReader reader(double periodNs, boolean calibrated) {
        return new FrameReader(new DeviceInfo("gpu", "", periodNs, calibrated), losses::add);
    }

    private Frame read(Raw raw) {
        return reader.read(raw.asFrame());
    }

    @Test
    void overlappingPassesAreChargedFromTheEndOfTheOneBefore() {
        Frame frame = read(Raw.read(1).pass(0, 1, 5).pass(1, 2, 7).pass(2, 3, 4).pass(3, 9, 10));
        assertThat(frame.passes()).extracting(Pass::exclusiveNs).containsExactly(4L, 2L, 0L, 1L);
        assertThat(frame.passes()).extracting(Pass::startNs).containsExactly(0L, 1L, 2L, 8L);
        assertThat(List.of(frame.spanNs(), occupancyNs(frame), frame.busyNs(), frame.idleNs()))
                .containsExactly(9L, 11L, 7L, 2L);
    }

    @Property(seed = "2", tries = 300)
    void busyTimeIsExactlyTheTimeThatSomePassCovers(
            @ForAll @Size(min = 2, max = 60) List<@IntRange(min = 1, max = 500) Integer> numbers) {
        Raw raw = Raw.read(1);
        BitSet covered = new BitSet();
        for (int i = 0; i + 1 < numbers.size(); i += 2) {
            int end = numbers.get(i) + 1 + numbers.get(i + 1) % 40;
            raw.pass(i, numbers.get(i), end);
            covered.set(numbers.get(i), end);
        }
        Frame frame = reader(1, false).read(raw.asFrame());
        assertThat(frame.busyNs()).isEqualTo(covered.cardinality());
        assertThat(frame.spanNs()).isEqualTo(covered.length() - covered.nextSetBit(0));
        assertThat(frame.passes()).extracting(Pass::startNs).isSorted();
        Frame scaled = reader(52.08, true).read(raw.asFrame());
        assertThat(scaled.busyNs() + scaled.idleNs()).isEqualTo(scaled.spanNs());
    }

    @Property(seed = "3", tries = 300)
    void theWrapAndTheBitsAboveTheValidOnesChangeNothing(
            @ForAll @IntRange(min = 36, max = 64) int bits,
            @ForAll @LongRange(max = 3_000) long beforeWrap,
            @ForAll long garbage) {
        FrameReader intel = reader(52.08, false);
        long high = bits == 64 ? 0 : garbage << bits;
        // Odd ticks, since a tick of zero is left out.
        long tick = -2 * beforeWrap - 1;
        for (int number = 1; number <= 4; number++, tick += 2_000) {
            Frame frame = intel.read(Raw.read(number)
                    .on(0, bits)
                    .pass(0, Ticks.mask(tick, bits) | high, Ticks.mask(tick + 1_000, bits))
                    .pass(1, tick + 1_200, Ticks.mask(tick + 1_500, bits) | high)
                    .asFrame());
            assertThat(frame.droppedPasses()).isZero();
            assertThat(frame.passes().get(0).durationNs()).isCloseTo(52_080, within(1L));
            assertThat(frame.spanNs()).isCloseTo(78_120, within(1L));
            assertThat(frame.origins()).containsExactly(new Frame.Origin(0, Ticks.mask(tick, bits), bits));
        }
    }

    @Test
    void zeroBackwardAndStalePairsAreLeftOutAndCounted() {
        read(Raw.read(1).pass(0, 100, 200).pass(1, 200, 300));
        Raw raw = Raw.read(2).pass(0, 0, 0).pass(0, 0, 450).pass(1, 500, 400);
        raw.pass(2, 200, 300).pass(2, 50, 700).pass(3, 600, 650).submit.droppedPasses = 10;
        Frame frame = read(raw);
        assertThat(frame.passes()).extracting(Pass::label).containsExactly(3);
        assertThat(frame.spanNs()).isEqualTo(50);
        assertThat(frame.droppedPasses()).isEqualTo(15);
        assertThat(losses)
                .containsExactly(
                        Loss.ZERO_TICK, Loss.ZERO_TICK, Loss.BACKWARD_TICKS, Loss.STALE_TICKS, Loss.STALE_TICKS);
    }

    @Test
    void aTickThatJumpsBehindItsNeighbourInTheSameBufferLosesItsPassAlone() {
        Raw raw = Raw.read(1).pass(0, 5_000, 5_100).part(9, 5_050, 5_090).then(1, 4_100, 5_200);
        raw.then(2, 5_000, 5_900).then(3, 5_300, 5_400).then(4, 5_900, 5_900).pass(5, 4_000, 4_010);
        Frame frame = read(raw);
        assertThat(frame.passes()).extracting(Pass::label).containsExactly(5, 0, 2, 4);
        assertThat(frame.droppedPasses()).isEqualTo(2);
        assertThat(losses).containsExactly(Loss.OUT_OF_ORDER, Loss.OUT_OF_ORDER);
    }

    @Test
    void aFrameMayBeginBeforeTheOneBeforeEndsAndAPassMayBeShorterThanATick() {
        read(Raw.read(1).pass(0, 100, 300));
        assertThat(read(Raw.read(2).pass(0, 101, 400).pass(1, 400, 400)).passes())
                .hasSize(2);
    }

    @Test
    void aSpanBeyondTheWallTimeDropsTheFrameAndDoesNotMakeTheNextOneStale() {
        assertThat(read(Raw.read(1).pass(0, 1, 2).pass(0, 5, 3_000_000_000L).harvestedAfterMs(1_000)))
                .isNull();
        assertThat(read(Raw.read(2).pass(0, 1, Long.MAX_VALUE).pass(0, Long.MIN_VALUE + 5, Long.MIN_VALUE + 9)))
                .isNull();
        assertThat(losses).containsExactly(Loss.LONG_FRAME, Loss.LONG_FRAME);
        assertThat(read(Raw.read(3).pass(0, 1, 60_000_000_000L).harvestedAfterMs(60_000)))
                .isNotNull();
    }

    @Test
    void aClockThatWasSetBackIsFollowedButRepeatedTicksNeverAre() {
        read(Raw.read(1).pass(0, 1_000_000, 1_000_100));
        long number = 2;
        for (; number < 100; number++) {
            long begin = 5_000 + number % 4 * 100;
            assertThat(read(Raw.read(number).pass(0, begin, begin + 50))).isNull();
        }
        int lost = 0;
        while (read(Raw.read(number).pass(0, number * 10, number * 10 + 5)) == null && lost < 100) {
            number++;
            lost++;
        }
        assertThat(lost).isEqualTo(QueueClock.FRAMES_TO_REANCHOR);
    }

    @Test
    void ticksAreNotStaleAfterHalfAWrapOrInAFrameThatWasOvertaken() {
        read(Raw.read(5).on(0, 36).pass(0, 9_000, 9_100));
        assertThat(read(Raw.read(4).on(0, 36).pass(0, 8_000, 8_100))).isNotNull();
        Raw afterABreak = Raw.read(6).on(0, 36).pass(0, 7_000, 7_100);
        afterABreak.submit.harvestNanos = 1L << 36;
        assertThat(read(afterABreak)).isNotNull();
    }

    @Test
    void aBadPartLosesOnlyItselfAndPartsAddNothingToTheOccupancy() {
        Frame frame = read(
                Raw.read(1).pass(0, 100, 200).part(1, 110, 150).part(2, 0, 0).part(3, 20, 160));
        assertThat(frame.passes().get(0).parts()).containsExactly(new Pass.Part(1, 10, 40));
        assertThat(occupancyNs(frame)).isEqualTo(100);
        assertThat(frame.droppedPasses()).isEqualTo(2);
    }

    @Test
    void queuesShareATimelineOnlyWhenCalibrated() {
        Raw raw = Raw.read(1)
                .pass(0, 1_040, 1_100)
                .on(1, 36)
                .pass(1, 1_000, 1_050)
                .pass(1, 1_120, 1_130);
        Frame together = reader(1, true).read(raw.asFrame());
        assertThat(together.passes()).extracting(Pass::startNs).containsExactly(0L, 40L, 120L);
        assertThat(List.of(together.spanNs(), together.busyNs(), together.idleNs()))
                .containsExactly(130L, 120L, 20L);
        assertThat(together.origins()).extracting(Frame.Origin::tick).containsExactly(1_000L, 1_000L);

        Frame apart = read(
                Raw.read(1).pass(0, 90_000_000_000L, 90_000_000_060L).on(1, 64).pass(1, 1_000, 1_050));
        assertThat(apart.passes()).extracting(Pass::startNs).containsExactly(0L, 0L);
        assertThat(List.of(apart.spanNs(), apart.busyNs(), apart.idleNs())).containsExactly(60L, 110L, 0L);
    }

    private static long occupancyNs(Frame frame) {
        return frame.passes().stream().mapToLong(Pass::durationNs).sum();
    }
}
