package io.gpupass.analysis.compare;

import io.gpupass.analysis.read.BadRecording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
            return new Extent(
                    (double) pass.first() / (double) run.frames(), (double) (pass.last() + 1) / (double) run.frames());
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

        String label() {
            return "(GPU busy, "
                    + (base.isNearlyWhole() && next.isNearlyWhole() ? "all passes" : "while " + pass + " runs") + ")";
        }
    }

    private BusyTime() {}

    /**
     * Returns a row for the phase of the heaviest pass. If only another phase is slower, a second row shows that one.
     */
    static List<ComparedPass> judge(RunPair runs, double drift) throws BadRecording {
        List<ComparedPass> rows = judge(runs, phases(runs), drift);
        rows = rows.isEmpty() ? judge(runs, List.of(RunPhase.WHOLE), drift) : rows;
        if (rows.isEmpty()) {
            throw runs.base().refusal("nothing can be judged, because its passes took no time");
        }
        Stream<ComparedPass> slower =
                rows.stream().filter(row -> row.verdict() == PassVerdict.SLOWER).limit(1);
        return Stream.concat(Stream.of(rows.get(0)), slower).distinct().toList();
    }

    private static List<ComparedPass> judge(RunPair runs, List<RunPhase> phases, double drift) {
        Map<String, ComparedPass> rows = new LinkedHashMap<>();
        for (RunPhase phase : phases) {
            double[] before = runs.base()
                    .busy()
                    .stretchesMs(phase.base().from(), phase.base().to());
            double[] after = runs.next()
                    .busy()
                    .stretchesMs(phase.next().from(), phase.next().to());
            if (before.length > 0 && after.length > 0 && Change.isSteady(before)) {
                rows.putIfAbsent(
                        phase.label(),
                        ComparedPass.judged(
                                Change.of(phase.label(), before, after).noisier(drift), runs.threshold()));
            }
        }
        return List.copyOf(rows.values());
    }

    /** Returns the phase of each pass that lasts: first of those in both runs, then of the new ones, heaviest first. */
    private static List<RunPhase> phases(RunPair runs) {
        Map<String, FrameSeries> before = lasting(runs.base());
        Map<String, FrameSeries> after = lasting(runs.next());
        List<RunPhase> shared = new ArrayList<>();
        after.forEach((name, times) -> {
            FrameSeries earlier = before.get(name);
            if (earlier != null) {
                shared.add(new RunPhase(name, Extent.of(earlier, runs.base()), Extent.of(times, runs.next())));
            }
        });
        List<RunPhase> phases = new ArrayList<>(shared);
        after.forEach((name, times) -> {
            if (!before.containsKey(name)) {
                Extent part = Extent.of(times, runs.next());
                phases.add(shared.stream()
                        .filter(phase -> phase.contains(part))
                        .min(Comparator.comparingDouble(phase -> phase.next().length()))
                        .orElse(RunPhase.WHOLE)
                        .narrowed(name, part));
            }
        });
        return phases;
    }

    private static Map<String, FrameSeries> lasting(RunSamples run) {
        Map<String, FrameSeries> lasting = new LinkedHashMap<>();
        run.passes().entrySet().stream()
                .sorted(Comparator.comparingDouble(
                        pass -> -pass.getValue().times().totalMs()))
                .forEachOrdered(pass -> {
                    FrameSeries times = pass.getValue().times();
                    if (times.fillsStretches() && times.last() - times.first() + 1 >= MIN_PHASE_FRAMES) {
                        lasting.put(pass.getKey(), times);
                    }
                });
        return lasting;
    }
}
