package io.gpupass.publish.log;

import io.gpupass.model.HitchReport;
import io.gpupass.model.Pause;
import io.gpupass.model.Report;
import io.gpupass.support.SafeText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** The log lines. People grep and parse them: their form is fixed. */
final class Lines {
    static final int MAX_ENTRIES = 64;
    static final int MAX_STACK_FRAMES = 8;

    /** Ten nanoseconds. A smaller mean is only a rounding error spread over many frames. */
    private static final double MIN_SHOWN_MS = 1e-5;

    private static final MathContext TWO_DIGITS = new MathContext(2, RoundingMode.HALF_UP);

    private Lines() {}

    /**
     * Returns the {@code [GPU-PASS]} line, a {@code [GPU-PART]} line for each pass with parts, and with {@code detail}
     * the {@code [GPU-FRAME]} line.
     */
    static List<String> window(Report report, boolean detail) {
        List<String> lines = new ArrayList<>();
        lines.add(passes(report));
        for (Report.Entry entry : report.entries()) {
            if (!entry.parts().isEmpty() && lines.size() <= MAX_ENTRIES) {
                StringBuilder line =
                        tag("PART", report.frame()).append(" pass=").append(entry.label());
                lines.add(end(items(line, entry.parts(), report.frames()), report.deviceNumber()));
            }
        }
        if (detail) {
            lines.add(end(frameTimes(tag("FRAME", report.frame()), report), report.deviceNumber()));
        }
        return lines;
    }

    private static String passes(Report report) {
        StringBuilder line = gpuTimes(tag("PASS", report.frame()), report);
        List<Report.Part> sums = report.entries().stream()
                .map(entry -> new Report.Part(entry.label(), entry.totalMs(), entry.passes()))
                .toList();
        items(line, sums, report.frames());
        return end(drops(line, report), report.deviceNumber());
    }

    /** The {@code [GPU-CALLS]} line of a window whose calls were counted. */
    static String calls(Report report) {
        return end(
                tag("CALLS", report.frame()).append(' ').append(report.calls().meansAsText()), report.deviceNumber());
    }

    static String hitch(HitchReport hitch, int device) {
        StringBuilder line = tag("HITCH", hitch.frame());
        line.append(" frame=").append(time(hitch.frameMs()));
        line.append("ms usual=").append(time(hitch.usualMs()));
        line.append("ms cause=").append(hitch.cause());
        return end(line.append(' ').append(time(hitch.causeMs())).append("ms"), device);
    }

    /** The {@code [GPU-STACK]} line of a hitch that has a stack. */
    static String stack(HitchReport hitch, int device) {
        return end(frames(tag("STACK", hitch.frame()), " ", hitch.stack()), device);
    }

    static String pause(Pause pause, int device) {
        StringBuilder line = tag("PAUSE", pause.frame());
        line.append(" waited=").append(time(Report.ms(pause.ns()))).append("ms");
        return end(frames(line, " | ", pause.stack()), device);
    }

    /** Appends the innermost frames of a stack, if it has any. Classes stand without their packages. */
    private static StringBuilder frames(StringBuilder line, String before, List<String> stack) {
        for (int i = 0; i < Math.min(MAX_STACK_FRAMES, stack.size()); i++) {
            String frame = stack.get(i);
            int method = frame.lastIndexOf('.', frame.indexOf('('));
            line.append(i == 0 ? before : " < ");
            line.append(frame.substring(frame.lastIndexOf('.', method - 1) + 1).replace('|', '/'));
        }
        return line;
    }

    static StringBuilder gpuTimes(StringBuilder line, Report report) {
        line.append(" frames=").append(report.frames());
        line.append(" span=").append(time(report.spanMs() / report.frames())).append("ms/frame");
        return line.append(" occupancy=")
                .append(time(report.occupancyMs() / report.frames()))
                .append("ms/frame");
    }

    static StringBuilder frameTimes(StringBuilder line, Report report) {
        line.append(" frame=").append(time(report.frameMs() / report.frames()));
        line.append("ms busy=").append(time(report.busyMs() / report.frames()));
        line.append("ms idle=").append(time(report.idleMs() / report.frames()));
        line.append("ms blocked=").append(time(report.blockedMs() / report.frames()));
        return line.append("ms bound=").append(report.bound());
    }

    static StringBuilder drops(StringBuilder line, Report report) {
        if (report.droppedPasses() > 0 || report.droppedFrames() > 0) {
            line.append(" | dropped: passes=").append(report.droppedPasses());
            line.append(" frames=").append(report.droppedFrames());
        }
        return line;
    }

    /** Finishes a line. From the second device on, it ends with the device's number. */
    static String end(CharSequence line, int device) {
        return device > 1 ? line + " | device: " + device : line.toString();
    }

    private static StringBuilder tag(String kind, long frame) {
        return new StringBuilder("[GPU-")
                .append(kind)
                .append(" f#")
                .append(frame)
                .append(']');
    }

    private static StringBuilder items(StringBuilder line, List<Report.Part> items, long frames) {
        Capped<Report.Part> capped = Capped.of(items, Report.Part::label);
        capped.shown.forEach(
                item -> item(line, item.label(), item.totalMs() / frames, (double) item.passes() / frames));
        if (!capped.rest.isEmpty()) {
            item(
                    line,
                    Report.OTHER,
                    capped.restPerFrame(Report.Part::totalMs, frames),
                    capped.restPerFrame(Report.Part::passes, frames));
        }
        return line;
    }

    private static void item(StringBuilder line, String label, double ms, double passes) {
        line.append(" | ")
                .append(label)
                .append(' ')
                .append(time(ms))
                .append("ms x")
                .append(count(passes));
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

        double restPerFrame(ToDoubleFunction<T> amount, long frames) {
            return rest.stream().mapToDouble(amount).sum() / frames;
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

    static String count(double perFrame) {
        return BigDecimal.valueOf(perFrame).setScale(1, RoundingMode.HALF_UP).toPlainString();
    }

    /** Messages quote paths and exceptions, which may hold line breaks and terminal escapes. */
    static String oneLine(String text) {
        return SafeText.oneLine(text, ' ');
    }
}
