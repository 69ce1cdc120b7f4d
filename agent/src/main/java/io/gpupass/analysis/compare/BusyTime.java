package io.gpupass.analysis.compare;

import io.gpupass.analysis.read.BadRecording;
import io.gpupass.model.Report;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Judges the GPU's busy time. A pass that is new or has a new name is judged only here, as part of the whole.
 *
 * <p>A run may have phases, such as a splash screen and the game. Each is judged by itself, so that a long splash
 * screen does not dilute a slowdown, and a shorter one does not look like a slowdown.
 */
final class BusyTime {
    /**
     * A pass that is over sooner is loading work, which may fall within the warm-up of one run and not of the other.
     */
    private static final int MIN_PHASE_FRAMES = 60;

    /** A part of a run, between two fractions of its length. */
    private record Extent(double from, double to) {
        static final Extent WHOLE = new Extent(0, 1);

        static Extent of(FrameSeries pass, RunSamples run) {
            return new Extent(run.perFrame((double) pass.first), run.perFrame((double) (pass.last + 1)));
        }

        double length() {
            return to - from;
        }

        boolean isNearlyWhole() {
            return length() > 0.95;
        }
    }

    /** The same part of the program in both runs, named after a pass that runs throughout it. */
    private record RunPhase(String pass, Extent base, Extent next) {
        static final RunPhase WHOLE = new RunPhase("", Extent.WHOLE, Extent.WHOLE);

        boolean contains(Extent part) {
            double middle = (part.from() + part.to()) / 2;
            return next.from() <= middle && middle <= next.to();
        }

        /** Returns the phase of a new pass. If it runs in the second half of this phase, so does its part of the base. */
        RunPhase narrowed(String newPass, Extent part) {
            return new RunPhase(newPass, new Extent(inBase(part.from()), inBase(part.to())), part);
        }

        private double inBase(double place) {
            return base.from() + base.length() * Math.max(0, Math.min(1, (place - next.from()) / next.length()));
        }

        /** Returns nothing if the phase is too short, or took no time in the base. */
        Optional<Change> change(RunSamples baseRun, RunSamples nextRun) {
            double[] before = baseRun.busy.stretchesMs(base.from(), base.to());
            double[] after = nextRun.busy.stretchesMs(next.from(), next.to());
            String when = base.isNearlyWhole() && next.isNearlyWhole() ? "all passes" : "while " + pass + " runs";
            return before.length > 0 && after.length > 0 && Change.isSteady(before)
                    ? Optional.of(Change.of("(GPU busy, " + when + ")", before, after))
                    : Optional.empty();
        }
    }

    private BusyTime() {}

    /** Returns the change in the phase of the heaviest pass. If only another phase is slower, that one follows. */
    static List<Change> changes(RunSamples base, RunSamples next, double drift, double threshold) throws BadRecording {
        Map<String, Change> byLabel = new LinkedHashMap<>();
        for (RunPhase phase : phases(base, next)) {
            phase.change(base, next).ifPresent(change -> byLabel.putIfAbsent(change.label(), change));
        }
        Change first = byLabel.values().stream()
                .findFirst()
                .or(() -> RunPhase.WHOLE.change(base, next))
                .orElseThrow(() -> base.run.refusal("nothing can be judged, because its passes took no time"));
        Stream<Change> slower =
                byLabel.values().stream().filter(change -> change.noisier(drift).isSlower(threshold));
        return Stream.concat(Stream.of(first), slower.limit(1))
                .distinct()
                .map(change -> change.noisier(drift))
                .toList();
    }

    /** Returns the phase of each pass that lasts: first of those in both runs, then of the new ones, heaviest first. */
    private static List<RunPhase> phases(RunSamples base, RunSamples next) {
        Map<String, Extent> before = lasting(base);
        Map<String, Extent> after = lasting(next);
        List<RunPhase> shared = new ArrayList<>();
        after.forEach((name, part) -> {
            if (before.containsKey(name)) {
                shared.add(new RunPhase(name, before.get(name), part));
            }
        });
        List<RunPhase> phases = new ArrayList<>(shared);
        after.keySet().removeAll(before.keySet());
        after.forEach((name, part) -> phases.add(shared.stream()
                .filter(phase -> phase.contains(part))
                .min(Comparator.comparingDouble(phase -> phase.next().length()))
                .orElse(RunPhase.WHOLE)
                .narrowed(name, part)));
        return phases;
    }

    private static Map<String, Extent> lasting(RunSamples run) {
        Map<String, Extent> lasting = new LinkedHashMap<>();
        for (Report.Entry pass : run.report.entries()) {
            FrameSeries times = run.passes.get(pass.label());
            if (times != null && times.fillsStretches() && times.last - times.first + 1 >= MIN_PHASE_FRAMES) {
                lasting.put(pass.label(), Extent.of(times, run));
            }
        }
        return lasting;
    }
}
