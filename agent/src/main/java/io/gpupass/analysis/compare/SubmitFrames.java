package io.gpupass.analysis.compare;

import io.gpupass.analysis.read.BadRecording;
import io.gpupass.analysis.read.Printed;
import io.gpupass.model.EndedBy;
import io.gpupass.model.Frame;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Checks runs in which each submit is a frame. A job that takes more steps then has more frames, and may well cost less
 * for each of them. So their frames can be compared only if the mix of submits is the same.
 */
final class SubmitFrames {
    private static final String ADVICE =
            "record both runs with frame=Class.method, naming the method that runs one job";

    /**
     * A change of kind is a frame whose passes neither contain nor are contained in those of the frame before. A splash
     * screen and an end screen give two in all, while a job gives two each time it runs.
     */
    private static final int MIN_CHANGES_OF_KIND = 4;

    /** A pass that is too rare for statistics, such as the last of a long job, counts from this part of the time. */
    private static final double MIN_PART_OF_BUSY = 0.01;

    /** If one run of such a pass falls within the warm-up, how often it runs seems to change by up to this fraction. */
    private static final double RARE_FREQUENCY_NOISE = 0.5;

    private Set<String> lastPasses = Set.of();
    private long changesOfKind;

    /** The frames that a submit ended, less the others. */
    private long majority;

    /** The first release did not record what ended a frame. There, one that spent no time presenting was a submit. */
    private boolean guessed = true;

    void add(Frame frame, Set<String> passes) {
        changesOfKind += passes.containsAll(lastPasses) || lastPasses.containsAll(passes) ? 0 : 1;
        lastPasses = passes;
        guessed &= frame.endedBy() == EndedBy.UNKNOWN;
        majority +=
                frame.endedBy() == EndedBy.SUBMIT || (guessed && frame.host().presentNs() == 0) ? 1 : -1;
    }

    /** Returns true if each submit is a frame and submits with different passes alternate, as a job's steps do. */
    private boolean arePiecesOfAJob() {
        return majority > 0 && changesOfKind >= MIN_CHANGES_OF_KIND;
    }

    /** Fails if the frames cannot be compared, and returns a warning if that is in doubt. */
    static Optional<String> check(RunSamples base, RunSamples next, double threshold) throws BadRecording {
        requireSameUnit(base, next);
        requireSameUnit(next, base);
        RunSamples job = next.submits.arePiecesOfAJob() ? next : base;
        String difference = job.submits.arePiecesOfAJob() ? differenceInMix(base, next, threshold) : "";
        if (!difference.isEmpty()) {
            throw job.run.refusal("its frames cannot be compared, because each is one submit of a larger job and "
                    + difference + "; " + ADVICE);
        }
        return next.submits.majority > 0 && (double) next.wholeFrames > (double) base.wholeFrames * (1 + threshold)
                ? Optional.of("each submit is a frame, and " + next.run.file() + " has "
                        + Printed.count(next.wholeFrames) + " of them against " + Printed.count(base.wholeFrames)
                        + "; if that is the same job in more steps, " + ADVICE)
                : Optional.empty();
    }

    private static void requireSameUnit(RunSamples one, RunSamples other) throws BadRecording {
        if (!one.submits.guessed && one.submits.majority > 0 && other.submits.majority <= 0) {
            throw one.run.refusal("its frames cannot be compared, because each is one submit and those of "
                    + other.run.file() + " are not; record both runs with the same frame=");
        }
    }

    /** Names a pass that runs in a larger or smaller fraction of the frames than in the base, or returns no text. */
    private static String differenceInMix(RunSamples base, RunSamples next, double threshold) {
        List<Change> frequencies = new ArrayList<>();
        base.passes.forEach((name, before) -> {
            FrameSeries after = next.passes.get(name);
            if (after != null && before.fillsStretches() && after.fillsStretches()) {
                frequencies.add(Change.of(name, before.frequencies(), after.frequencies()));
            } else if (after != null && (matters(before, base) || matters(after, next))) {
                double baseFrequency = base.perFrame((double) before.frames);
                frequencies.add(
                        new Change(name, baseFrequency, next.perFrame((double) after.frames), RARE_FREQUENCY_NOISE));
            }
        });
        return frequencies.stream()
                .filter(frequency -> frequency.isBeyondNoise() && Math.abs(frequency.fraction()) > threshold)
                .max(Comparator.comparingDouble(frequency -> Math.abs(frequency.fraction())))
                .map(frequency -> frequency.label() + " is in " + Printed.percent(frequency.baseMs())
                        + " of the base's frames but in " + Printed.percent(frequency.newMs()) + " of the new ones")
                .orElse(frequencies.isEmpty() ? "no pass runs often in both runs" : "");
    }

    private static boolean matters(FrameSeries pass, RunSamples run) {
        return pass.frames > 1 && pass.totalMs() > MIN_PART_OF_BUSY * run.busy.totalMs();
    }
}
