package io.gpupass.publish.log;

import io.gpupass.model.CpuReport;
import io.gpupass.model.Report;
import io.gpupass.support.SafeText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** The pieces of text that the log's lines and tables are made of. */
final class Lines {
    static final int MAX_ENTRIES = 64;
    static final int MAX_STACK_FRAMES = 8;
    static final int MAX_SAMPLED_PASSES = 5;
    static final int MAX_SAMPLED_ENTRIES = 8;

    /** Ten nanoseconds. A smaller mean is only a rounding error spread over many frames. */
    private static final double MIN_SHOWN_MS = 1e-5;

    private static final MathContext TWO_DIGITS = new MathContext(2, RoundingMode.HALF_UP);

    private Lines() {}

    static String tag(String kind, long frame) {
        return "[GPU-" + kind + " f#" + frame + "] ";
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

    static String item(String label, double totalMs, long frames) {
        return " | " + label + " " + ms(totalMs / frames);
    }

    static <T> List<T> first(int count, List<T> items) {
        return items.subList(0, Math.min(count, items.size()));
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
        return "frames=" + frames + " span=" + ms(report.spanMs() / frames) + "/frame occupancy="
                + ms(report.occupancyMs() / frames) + "/frame";
    }

    static String frameTimes(Report report) {
        long frames = report.frames();
        return "frame=" + ms(report.frameMs() / frames) + " busy=" + ms(report.busyMs() / frames) + " idle="
                + ms(report.idleMs() / frames) + " blocked=" + ms(report.blockedMs() / frames) + " bound="
                + report.bound();
    }

    static String cpuTimes(CpuReport report) {
        long frames = report.frames();
        return "frame=" + ms(report.frameMs() / frames) + " java=" + ms(report.javaMs() / frames) + " driver="
                + ms(report.driverMs() / frames) + " waiting=" + ms(report.waitingMs() / frames);
    }

    static String drops(Report report) {
        boolean any = report.droppedPasses() > 0 || report.droppedFrames() > 0;
        return any ? " | dropped: passes=" + report.droppedPasses() + " frames=" + report.droppedFrames() : "";
    }

    static String ms(double ms) {
        return time(ms) + "ms";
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
