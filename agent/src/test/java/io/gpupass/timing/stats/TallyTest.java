package io.gpupass.timing.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.gpupass.model.Calls;
import io.gpupass.model.Frame;
import io.gpupass.model.HostTimes;
import io.gpupass.model.Pass;
import io.gpupass.model.PassKind;
import io.gpupass.model.Report;
import io.gpupass.model.Report.Entry;
import io.gpupass.model.Statistics;
import io.gpupass.timing.FakeNames;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TallyTest {
    private static final long MS = 1_000_000;

    private final FakeNames labels = new FakeNames();
    private final Tally tally = new Tally(labels);

    private static Pass pass(int label, long ms, Pass.Part... parts) {
        return new Pass(label, PassKind.RENDER, 0, 0, ms * MS, ms * MS, 0, null, List.of(parts), List.of(), 0, 0, 0);
    }

    private void add(Pass... passes) {
        tally.add(new Frame(1, 0, 0, 0, List.of(passes), List.of(), HostTimes.NONE, Calls.NONE));
    }

    private List<Entry> entries() {
        return tally.report("gpu", "vulkan", 1, 1).entries();
    }

    @Test
    void aOneOffRunsInOneShortStretchAndGoesByItsText() {
        labels.name(1, "prefilter").name(2, "rare").name(3, "resized").name(4, "resized");
        add(pass(1, 556), pass(2, 1), pass(3, 1));
        add(pass(1, 1));
        for (int frame = 3; frame < 40; frame++) {
            add(pass(0, 1));
        }
        assertThat(tally.oneOffs()).doesNotContain("prefilter");
        add(pass(2, 1), pass(4, 1));
        assertThat(tally.oneOffs()).containsExactly("prefilter");
    }

    @Test
    void equalLabelsAddUpAlsoInTheirTimeInAFrame() {
        labels.name(0, "shadow").name(2, "shadow");
        add(pass(0, 1), pass(1, 5), pass(2, 2), pass(2, 3));
        add(pass(2, 4));
        assertThat(entries())
                .extracting(Entry::label, Entry::totalMs, Entry::passes, Entry::p50Ms, Entry::maxMs, Entry::callSite)
                .containsExactly(tuple("shadow", 10.0, 4L, 4.0, 6.0, "site2"), tuple("L1", 5.0, 1L, 5.0, 5.0, "site1"));
    }

    @Test
    void historyMovesWithARenamedLabelAndSplitsWithIt() {
        labels.name(0, "begin").name(1, "begin");
        add(pass(0, 1), pass(1, 2));
        labels.name(0, "shadow").name(1, "bloom");
        assertThat(entries())
                .extracting(Entry::label, Entry::totalMs, Entry::maxMs)
                .containsExactly(tuple("bloom", 2.0, 2.0), tuple("shadow", 1.0, 1.0));
        add(pass(0, 1), pass(1, 2));
        labels.name(1, "glow");
        assertThat(entries())
                .extracting(Entry::label, Entry::totalMs, Entry::maxMs, Entry::smoothedMs)
                .containsExactly(tuple("glow", 4.0, 2.0, 2.0), tuple("shadow", 2.0, 1.0, 1.0));
    }

    @Test
    void labelsThatComeToShareATextKeepBothHistories() {
        for (int frame = 0; frame < 400; frame++) {
            add(frame < 300 ? pass(0, 1) : pass(1, 9));
        }
        labels.name(1, "L0");
        assertThat(entries()).singleElement().satisfies(entry -> {
            assertThat(entry.totalMs()).isEqualTo(1_200);
            assertThat(entry.p50Ms()).isCloseTo(1, withinPercentage(0.5));
            assertThat(entry.p95Ms()).isCloseTo(9, withinPercentage(0.5));
        });
    }

    @Test
    void statisticsAreTotalsAndMissingOnesAreNotZeros() {
        Pass kernel = new Pass(
                0,
                PassKind.COMPUTE,
                0,
                0,
                3 * MS,
                MS,
                64,
                new Statistics(0, 0, 0, 0, 4_096),
                List.of(),
                List.of(),
                0,
                0,
                0);
        add(kernel, kernel, pass(0, 5), pass(1, 1));
        Entry mixed = entries().get(0);
        assertThat(mixed.kind()).isEqualTo("compute");
        assertThat(mixed.workgroups()).isEqualTo(128);
        assertThat(mixed.statistics()).hasSize(5).containsEntry("computeInvocations", 8_192L);
        assertThat(mixed.statisticsPasses()).isEqualTo(2);
        assertThat(mixed.uncountedPasses()).isOne();
        assertThat(entries().get(1).statistics()).isEmpty();
    }

    @Test
    void partsAddUpByText() {
        labels.name(1, "opaque").name(2, "opaque");
        add(pass(0, 9, new Pass.Part(3, 0, MS), new Pass.Part(1, 0, MS), new Pass.Part(2, 0, 2 * MS)));
        assertThat(entries()).hasSize(1);
        assertThat(entries().get(0).parts())
                .containsExactly(new Report.Part("opaque", 3, 2), new Report.Part("L3", 1, 1));
    }

    @Test
    void partsPastTheLimitAddUpAsOther() {
        for (int pair = 0; pair < Tally.MAX_PARTS + 5; pair++) {
            add(pass(pair / 128, 1, new Pass.Part(pair % 128, 0, MS)));
        }
        assertThat(entries().get(entries().size() - 1).parts()).containsExactly(new Report.Part("<other>", 5, 5));
    }

    private static NavigableMap<Long, Long> counts(Distribution distribution) {
        TreeMap<Long, Long> counts = new TreeMap<>();
        distribution.addTo(counts);
        return counts;
    }

    private static long[] percentiles(Distribution distribution, int... percents) {
        return IntStream.of(percents)
                .mapToLong(percent -> Distribution.percentile(counts(distribution), percent))
                .toArray();
    }

    @Test
    void aDistributionStaysAsItWasWhileItsCopyGoesOn() {
        Distribution original = new Distribution(2);
        IntStream.range(0, 300).forEach(i -> original.add(50));
        Distribution copy = original.copy();
        IntStream.range(0, 900).forEach(i -> copy.add(90));

        assertThat(percentiles(original, 1, 100)).containsExactly(50, 50);
        assertThat(percentiles(copy, 1, 25, 26, 100)).containsExactly(50, 50, 90, 90);
    }

    @Property(seed = "5", tries = 60)
    void percentilesAreExactForFewFramesAndWithinTheirStatedErrorForMany(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 600) int count, @ForAll boolean fine) {
        Random random = new Random(seed);
        Distribution distribution = new Distribution(fine ? 2 : 1);
        long[] values = new long[count];
        Arrays.setAll(values, i -> (long) Math.pow(10, 10 * random.nextDouble()));
        Arrays.stream(values).forEach(distribution::add);
        Arrays.sort(values);
        double error = count <= Distribution.MAX_EXACT_VALUES ? 0 : fine ? 0.004 : 0.032;
        int[] percents = {50, 95, 99};
        long[] found = percentiles(distribution, percents);
        for (int i = 0; i < percents.length; i++) {
            long exact = values[(int) Math.ceil(count * percents[i] / 100.0) - 1];
            assertThat((double) found[i]).isCloseTo((double) exact, within(exact * error));
        }
        assertThat(counts(distribution).lastKey()).isEqualTo(values[count - 1]).isGreaterThanOrEqualTo(found[2]);
    }

    @ParameterizedTest
    @CsvSource({
        "the GPU never rests,             1000, 980, 900,   0,   0, true,  GPU",
        "a host that spins on its fence,  1000, 980,   0,   0,   0, true,  GPU",
        "submit and wait,                 1000, 800, 850,   0,   0, true,  GPU",
        "acquire waits for the GPU,       1000, 900, 800, 800,   0, true,  GPU",
        "the host never waits,            1000, 100,  10,   5,   0, true,  CPU",
        "the GPU nearly keeps up,         1000, 850,  20,   5,   0, true,  CPU",
        "vsync in present,                1667, 420, 1220, 1220, 0, true,  PRESENT",
        "vsync or a wait for the GPU,      833, 420, 390, 390,   0, true,  UNKNOWN",
        "present waits for the GPU,       2700, 1600, 1700, 1700, 0, true, UNKNOWN",
        "a presenter that keeps up,       2000, 100,   0,   0,  50, true,  CPU",
        "a presenter that is held,        1667, 100,   0,   0, 1500, true, UNKNOWN",
        "a presenter and a busy GPU,      1000, 850,   0,   0,  10, true,  UNKNOWN",
        "vsync in the fence,              1667, 300, 1400,  5,   0, true,  PRESENT",
        "the same with untimed passes,    1667, 300, 1400,  5,   0, false, UNKNOWN",
        "CPU and GPU take turns,          1000, 500, 500,   0,   0, true,  UNKNOWN",
        "offscreen and waiting for what?, 1000, 100, 900,   0,   0, true,  UNKNOWN",
        "no frames,                          0,   0,   0,   0,   0, true,  UNKNOWN"
    })
    void boundNamesWhatLimitsTheFrame(
            String scenario,
            long wall,
            long active,
            long blocked,
            long present,
            long others,
            boolean allTimed,
            Bound bound) {
        assertThat(Bound.of(wall, active, blocked, present, others, allTimed, true))
                .as(scenario)
                .isEqualTo(bound);
    }

    @Test
    void whereTheDriverMayWaitInAnyCallABusyGpuRulesOutCpu() {
        assertThat(Bound.of(183, 147, 2, 2, 0, true, false)).isEqualTo(Bound.UNKNOWN);
        assertThat(Bound.of(183, 30, 2, 2, 0, true, false)).isEqualTo(Bound.CPU);
        assertThat(Bound.of(183, 30, 2, 2, 0, false, false))
                .as("dropped passes may have kept it busy")
                .isEqualTo(Bound.UNKNOWN);
    }
}
