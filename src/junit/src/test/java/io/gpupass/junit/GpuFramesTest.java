package io.gpupass.junit;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gpupass.api.Measurement;
import io.gpupass.api.Measurement.Entry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class GpuFramesTest {
    private static Entry shadow(int passes, double ms, long fragments) {
        return new Entry(
                "shadow", "render", passes, ms, ms / 2, 0, Map.of("fragmentInvocations", fragments), passes, 0, 0, 0);
    }

    private static Entry uncounted(String name, String kind) {
        return new Entry(name, kind, 1, 1, 1, 0, Map.of(), 0, kind.equals("render") ? 1 : 0, 0, 0);
    }

    private static Measurement frame(Entry... entries) {
        return new Measurement(true, 0, List.of(entries), List.of(), "The status.");
    }

    private static GpuFrames frames(Measurement... frames) {
        return GpuFrames.of(List.of(frames));
    }

    private static void assertFails(ThrowingCallable assertion, String message) {
        assertThatThrownBy(assertion).isInstanceOf(AssertionError.class).hasMessageContaining(message);
    }

    @Test
    void aCountMustHoldInEveryFrameAndNotOnAverage() {
        PassAssert shadow = frames(frame(shadow(2, 1, 10)), frame(shadow(4, 1, 1_500)))
                .assertPass("shadow")
                .runsPerFrameAtMost(4)
                .fragmentsUnder(1_501);

        assertFails(() -> shadow.runsPerFrame(3), "has 2 passes in frame 1, and should have 3.");
        assertFails(() -> shadow.runsPerFrameAtMost(3), "has 4 passes in frame 2, and should have at most 3.");
        assertFails(() -> shadow.fragmentsUnder(1_500), "has 1,500 fragment invocations in a frame");
    }

    @Test
    void framesWithoutThePassDoNotLowerItsMedian() {
        PassAssert shadow = frames(frame(), frame(shadow(1, 5, 0)), frame(), frame(shadow(1, 3, 0)), frame())
                .assertPass("shadow")
                .medianUnderMs(4.001)
                .maxUnderMs(5.001);

        assertFails(() -> shadow.medianUnderMs(4), "a median of 4.000 ms a frame, and should stay under 4 ms.");
        assertFails(() -> shadow.maxUnderMs(5), "a maximum of 5.000 ms");
        assertFails(() -> shadow.runsPerFrame(1), "has 0 passes in frame 1");
    }

    @Test
    void allPassesTogetherTakeTheirExclusiveTimeAndATransferHasNothingToCount() {
        GpuFrames frames = frames(frame(shadow(3, 4, 100), uncounted("upload", "transfer")));
        PassAssert all = frames.assertAllPasses().runsPerFrame(4).fragmentsUnder(101);

        assertFails(() -> all.medianUnderMs(3), "The whole frame has a median of 3.000 ms");
        assertFails(() -> frames.assertPass("upload").fragmentsUnder(101), "were not counted");
    }

    @Test
    void aCountThatIsMissingInOnePassFails() {
        Entry partly = new Entry("shadow", "render", 3, 1, 1, 0, Map.of("fragmentInvocations", 1L), 2, 1, 0, 0);

        assertFails(() -> frames(frame(partly)).assertPass("shadow").fragmentsUnder(100), "were not counted");
        assertFails(
                () -> frames(frame(shadow(1, 1, 1), uncounted("main", "render")))
                        .assertAllPasses()
                        .fragmentsUnder(100),
                "stats=on");
    }

    @Test
    void aTransferUnderTheSameLabelNeitherHidesNorSpoilsACount() {
        Entry withMipmaps = new Entry("bloom", "render", 2, 1, 1, 0, Map.of("fragmentInvocations", 50L), 1, 0, 0, 0);
        Entry mostlyAFill = new Entry("world", "transfer", 2, 1, 1, 0, Map.of(), 0, 1, 0, 0);

        frames(frame(withMipmaps)).assertPass("bloom").fragmentsUnder(51);
        assertFails(
                () -> frames(frame(withMipmaps, mostlyAFill)).assertAllPasses().fragmentsUnder(100),
                "were not counted");
    }

    @Test
    void anEmptyOrUnfinishedMeasurementFailsWithTheAgentsStatus() {
        Measurement late = new Measurement(false, 0, List.of(), List.of(), "The status.");

        assertFails(() -> frames(frame(), frame()), "The agent says: The status.");
        assertFails(() -> GpuFrames.requireComplete(late, 7, Duration.ofSeconds(2)), "within 2000 ms");
    }

    @Test
    void argumentsWithWhichNothingCouldFailAreRefused() {
        PassAssert shadow = frames(frame(shadow(1, 1, 1))).assertPass("shadow");

        assertThatIllegalArgumentException().isThrownBy(() -> shadow.medianUnderMs(Double.NaN));
        assertThatIllegalArgumentException().isThrownBy(() -> GpuMeter.DEFAULT.measure(0, () -> {}));
        assertThatIllegalArgumentException().isThrownBy(() -> GpuMeter.DEFAULT.warmUp(-1));
    }
}
