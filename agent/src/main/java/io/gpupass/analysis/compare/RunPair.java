package io.gpupass.analysis.compare;

import io.gpupass.analysis.read.BadRecording;
import io.gpupass.analysis.read.Printed;
import io.gpupass.analysis.read.RecordedDevice;
import io.gpupass.analysis.read.RecordedRun;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Two runs whose frames can be compared, and what holds for them whatever is judged. */
record RunPair(RunSamples base, RunSamples next, BigDecimal thresholdPercent) {
    /** The {@link #exactVerdict} that is a regression. */
    static final String MORE = "MORE";

    static final int MIN_TIMED_FRAMES = 120;
    private static final int MIN_WARM_UP_FRAMES = 60;

    private static final String FRAME_ADVICE =
            "record both runs with frame=Class.method, naming the method that runs one job";

    /**
     * A pass that is too rare for statistics, such as the last of a long job, counts if it takes this much of the time.
     */
    private static final double MIN_PART_OF_BUSY = 0.01;

    /** If one run of such a pass falls within the warm-up, how often it runs seems to change by up to this fraction. */
    private static final double RARE_FREQUENCY_NOISE = 0.5;

    static RunPair of(RunSamples base, RunSamples next, BigDecimal thresholdPercent) throws BadRecording {
        requireSameUnit(base, next);
        requireSameUnit(next, base);
        RunPair pair = new RunPair(base, next, thresholdPercent);
        RunSamples job = next.framesArePiecesOfAJob() ? next : base;
        if (job.framesArePiecesOfAJob()) {
            Optional<String> difference = pair.differenceInMix();
            if (difference.isPresent()) {
                throw job.refusal("its frames cannot be compared, because each is one submit of a larger job and "
                        + difference.get() + "; " + FRAME_ADVICE);
            }
        }
        return pair;
    }

    /** Reads both runs for a judgement of their times. */
    static RunPair afterWarmUp(Runs runs) throws IOException {
        return of(
                afterWarmUp(runs.base(), runs.baseDevice()),
                afterWarmUp(runs.next(), runs.nextDevice()),
                runs.thresholdPercent());
    }

    private static RunSamples afterWarmUp(RecordedRun run, RecordedDevice device) throws IOException {
        RunSamples samples =
                RunSamples.read(run, device, Math.max(MIN_WARM_UP_FRAMES, device.frames() / 10), Long.MAX_VALUE);
        if (samples.wholeFrames() < MIN_TIMED_FRAMES) {
            throw samples.refusal("only " + Printed.count(samples.wholeFrames(), "frame", "frames")
                    + " in it; compare needs " + MIN_TIMED_FRAMES + ", and 300 or more are better");
        }
        return samples;
    }

    private static void requireSameUnit(RunSamples one, RunSamples other) throws BadRecording {
        if (one.saysThatSubmitsAreFrames() && !other.submitsAreFrames()) {
            throw one.refusal("its frames cannot be compared, because each is one submit and those of " + other.file()
                    + " are not; record both runs with the same frame=");
        }
    }

    /**
     * Names a pass that runs in a larger or smaller fraction of the frames than in the base. A job that takes more steps
     * has more frames, and may well cost less for each of them.
     */
    private Optional<String> differenceInMix() {
        List<Change> frequencies = new ArrayList<>();
        base.passes().forEach((name, before) -> {
            PassSamples after = next.passes().get(name);
            if (after == null) {
                return;
            }
            if (before.times().fillsStretches() && after.times().fillsStretches()) {
                frequencies.add(Change.of(
                        name, before.times().frequencies(), after.times().frequencies()));
            } else if (matters(before, base) || matters(after, next)) {
                frequencies.add(
                        new Change(name, frequency(before, base), frequency(after, next), RARE_FREQUENCY_NOISE));
            }
        });
        if (frequencies.isEmpty()) {
            return Optional.of("no pass runs often in both runs");
        }
        return frequencies.stream()
                .filter(frequency -> frequency.isSlower(threshold()) || frequency.isFaster(threshold()))
                .max(Comparator.comparingDouble(frequency -> Math.abs(frequency.fraction())))
                .map(frequency -> frequency.label() + " is in " + Printed.percent(frequency.baseMs())
                        + " of the base's frames but in " + Printed.percent(frequency.newMs()) + " of the new ones");
    }

    private static boolean matters(PassSamples pass, RunSamples run) {
        return pass.times().frames() > 1
                && pass.times().totalMs() > MIN_PART_OF_BUSY * run.busy().totalMs();
    }

    private static double frequency(PassSamples pass, RunSamples run) {
        return (double) pass.times().frames() / (double) run.frames();
    }

    double threshold() {
        return thresholdPercent.doubleValue() / 100;
    }

    String thresholdText() {
        return thresholdPercent.stripTrailingZeros().toPlainString() + "%";
    }

    /** Returns the names of the passes of either run, sorted. */
    Set<String> names() {
        Set<String> names = new TreeSet<>(base.passes().keySet());
        names.addAll(next.passes().keySet());
        return names;
    }

    /** Returns a sentence for the passes that came and one for those that went, if there are any. */
    List<String> cameAndWent() {
        List<String> sentences = new ArrayList<>();
        addMissing("New passes: ", next, base, sentences);
        addMissing("Passes that are gone: ", base, next, sentences);
        return sentences;
    }

    private static void addMissing(String head, RunSamples with, RunSamples without, List<String> sentences) {
        Set<String> names = new TreeSet<>(with.passes().keySet());
        names.removeAll(without.passes().keySet());
        if (!names.isEmpty()) {
            sentences.add(head + String.join(", ", names) + ".");
        }
    }

    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (!base.device().title().equals(next.device().title())) {
            warnings.add("the devices differ, so a change may not be the program's: "
                    + base.device().title() + " against " + next.device().title());
        }
        warnings.addAll(base.warnings());
        warnings.addAll(next.warnings());
        if (next.submitsAreFrames() && (double) next.wholeFrames() > (double) base.wholeFrames() * (1 + threshold())) {
            warnings.add("each submit is a frame, and " + next.file() + " has " + Printed.count(next.wholeFrames())
                    + " of them against " + Printed.count(base.wholeFrames())
                    + "; if that is the same job in more steps, " + FRAME_ADVICE);
        }
        return warnings;
    }

    /** Judges an amount that has no noise. It is NaN for a run that lacks the pass. */
    String exactVerdict(double before, double after) {
        if (Double.isNaN(before) || Double.isNaN(after)) {
            return Double.isNaN(before) ? "new" : "gone";
        }
        // The margin is for rounding alone: exactly 2% more is within a threshold of 2%.
        double tolerated = before * (threshold() + 1e-12);
        return after - before > tolerated ? MORE : before - after > tolerated ? "less" : "ok";
    }

    static String change(double before, double after) {
        double fraction = after / before - 1;
        return Double.isNaN(fraction) ? "" : Double.isInfinite(fraction) ? "from none" : signed(fraction);
    }

    static String signed(double fraction) {
        return String.format(Locale.ROOT, "%+.1f%%", 100 * fraction);
    }
}
