package io.gpupass.publish.log;

import io.gpupass.model.CpuReport;
import io.gpupass.model.DrawReport;
import io.gpupass.model.HitchReport;
import io.gpupass.model.Pause;
import io.gpupass.model.Report;
import io.gpupass.support.SafeText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** The texts of the log lines, which follow their tags. People grep and parse them: their form is fixed. */
final class Lines {
    static final int MAX_ENTRIES = 64;
    static final int MAX_STACK_FRAMES = 8;
    static final int MAX_SAMPLED_PASSES = 5;
    static final int MAX_SAMPLED_ENTRIES = 8;

    /** An entry with this many draws in a frame has them described in a {@code [GPU-BATCH]} line. */
    private static final int MANY_DRAWS = 100;

    /** Ten nanoseconds. A smaller mean is only a rounding error spread over many frames. */
    private static final double MIN_SHOWN_MS = 1e-5;

    private static final MathContext TWO_DIGITS = new MathContext(2, RoundingMode.HALF_UP);

    private Lines() {}

    static String tag(String kind, long frame) {
        return "[GPU-" + kind + " f#" + frame + "] ";
    }

    static String passes(Report report) {
        List<Report.Part> sums = new ArrayList<>();
        for (Report.Entry entry : report.entries()) {
            sums.add(new Report.Part(entry.label(), entry.totalMs(), entry.passes()));
        }
        return gpuTimes(report) + counted(sums, report.frames()) + drops(report);
    }

    /** Returns an item for each of the passes or parts. */
    static String counted(List<Report.Part> sums, long frames) {
        Capped<Report.Part> capped = Capped.of(sums, Report.Part::label);
        if (!capped.rest.isEmpty()) {
            long passes = (long) capped.sumOfRest(Report.Part::passes);
            capped.shown.add(new Report.Part(Report.OTHER, capped.sumOfRest(Report.Part::totalMs), passes));
        }
        StringBuilder items = new StringBuilder();
        for (Report.Part sum : capped.shown) {
            items.append(item(sum.label(), sum.totalMs(), frames) + " x" + count((double) sum.passes(), frames));
        }
        return items.toString();
    }

    static String draws(DrawReport.SampledPass pass, long frames) {
        StringBuilder line = new StringBuilder("pass=" + pass.label());
        for (DrawReport.Entry entry : first(MAX_SAMPLED_ENTRIES, pass.entries())) {
            line.append(item(entry.label(), entry.totalMs(), frames));
        }
        return line + " | samples: " + pass.samples();
    }

    /** Returns an item for each entry with many draws. */
    static String batches(DrawReport.SampledPass pass, DrawReport report) {
        return pass.entries().stream()
                .filter(entry -> entry.draws() >= MANY_DRAWS * report.frames())
                .sorted(Comparator.comparingLong(entry -> -entry.draws()))
                .limit(MAX_SAMPLED_ENTRIES)
                .map(entry -> " | " + entry.label() + " " + report.describe(entry))
                .collect(Collectors.joining());
    }

    static String cpu(CpuReport report) {
        StringBuilder line = new StringBuilder(cpuTimes(report));
        for (CpuReport.Entry entry : first(MAX_SAMPLED_ENTRIES, report.entries())) {
            line.append(item(entry.label().replace('|', '/'), entry.totalMs(), report.frames()));
        }
        return line + " | samples: " + report.samples();
    }

    private static String item(String label, double totalMs, long frames) {
        return " | " + label + " " + mean(totalMs, frames);
    }

    static <T> List<T> first(int count, List<T> items) {
        return items.subList(0, Math.min(count, items.size()));
    }

    static String hitch(HitchReport hitch) {
        return "frame=" + time(hitch.frameMs()) + "ms usual=" + time(hitch.usualMs()) + "ms cause=" + hitch.cause()
                + " " + time(hitch.causeMs()) + "ms";
    }

    static String pause(Pause pause) {
        return "waited=" + time(Report.ms(pause.ns())) + "ms"
                + (pause.stack().isEmpty() ? "" : " | " + stack(pause.stack()));
    }

    /** Returns the innermost frames of a stack. Classes stand without their packages. */
    static String stack(List<String> stack) {
        StringJoiner frames = new StringJoiner(" < ");
        for (String frame : first(MAX_STACK_FRAMES, stack)) {
            int method = frame.lastIndexOf('.', frame.indexOf('('));
            frames.add(frame.substring(frame.lastIndexOf('.', method - 1) + 1).replace('|', '/'));
        }
        return frames.toString();
    }

    static String gpuTimes(Report report) {
        long frames = report.frames();
        return "frames=" + frames + " span=" + mean(report.spanMs(), frames) + "/frame occupancy="
                + mean(report.occupancyMs(), frames) + "/frame";
    }

    static String frameTimes(Report report) {
        long frames = report.frames();
        return "frame=" + mean(report.frameMs(), frames) + " busy=" + mean(report.busyMs(), frames) + " idle="
                + mean(report.idleMs(), frames) + " blocked=" + mean(report.blockedMs(), frames) + " bound="
                + report.bound();
    }

    static String cpuTimes(CpuReport report) {
        long frames = report.frames();
        return "frame=" + mean(report.frameMs(), frames) + " java=" + mean(report.javaMs(), frames) + " driver="
                + mean(report.driverMs(), frames) + " waiting=" + mean(report.waitingMs(), frames);
    }

    static String drops(Report report) {
        boolean any = report.droppedPasses() > 0 || report.droppedFrames() > 0;
        return any ? " | dropped: passes=" + report.droppedPasses() + " frames=" + report.droppedFrames() : "";
    }

    private static String mean(double totalMs, long frames) {
        return time(totalMs / frames) + "ms";
    }

    /** The items that get an entry of their own, and the rest, which add up as {@code <other>}. */
    record Capped<T>(List<T> shown, List<T> rest) {
        /** A label that is itself {@code <other>} joins the rest, so that no label stands twice. */
        static <T> Capped<T> of(List<T> items, Function<T, String> label) {
            Capped<T> capped = new Capped<>(new ArrayList<>(), new ArrayList<>());
            for (T item : items) {
                boolean fits = items.size() <= MAX_ENTRIES
                        || (capped.shown.size() < MAX_ENTRIES
                                && !label.apply(item).equals(Report.OTHER));
                (fits ? capped.shown : capped.rest).add(item);
            }
            return capped;
        }

        double sumOfRest(ToDoubleFunction<T> amount) {
            return rest.stream().mapToDouble(amount).sum();
        }
    }

    /** Returns the time with two decimals or, under 0.1, with two significant digits. */
    static String time(double ms) {
        BigDecimal value = BigDecimal.valueOf(ms);
        if (ms < MIN_SHOWN_MS || ms >= 0.1) {
            return value.setScale(2, RoundingMode.HALF_UP).toPlainString();
        }
        BigDecimal rounded = value.round(TWO_DIGITS);
        return rounded.setScale(rounded.scale() + 2 - rounded.precision(), RoundingMode.UNNECESSARY)
                .toPlainString();
    }

    static String count(double total, long frames) {
        return BigDecimal.valueOf(total / frames)
                .setScale(1, RoundingMode.HALF_UP)
                .toPlainString();
    }

    /** Messages quote paths and exceptions, which may hold line breaks and terminal escapes. */
    static String oneLine(String text) {
        return SafeText.oneLine(text, ' ');
    }
}
