package io.gpupass.junit;

import io.gpupass.api.Measurement;
import io.gpupass.api.Report;
import io.gpupass.api.Statistic;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/** The table of passes in a failure's message. Numbers are the same in every locale. */
final class PassTable {
    /** The name comes last, so that a long one moves no column. */
    private static final String ROW = "%7s %10s %10s %7s %13s %13s %13s  %s\n";

    private PassTable() {}

    static String of(List<Measurement> frames, List<Series> passes) {
        if (passes.isEmpty()) {
            return "No pass was measured.\n";
        }
        String devices = frames.stream()
                .flatMap(frame -> frame.devices().stream())
                .map(Report::device)
                .distinct()
                .collect(Collectors.joining(" and "));
        StringBuilder table = new StringBuilder(frames(frames.size()) + " on " + devices
                + ". Figures are for one frame, and counts are the highest.\n");
        table.append(
                ROW.formatted("passes", "median ms", "max ms", "draws", "vertices", "fragments", "compute", "name"));
        boolean withDraws = Series.drawsWereCounted(frames);
        passes.forEach(pass -> table.append(row(pass, withDraws)));
        return table.append(row(Series.ofAll(frames), withDraws)).toString();
    }

    private static String row(Series series, boolean withDraws) {
        LongSummaryStatistics runs = Arrays.stream(series.runs()).summaryStatistics();
        return ROW.formatted(
                runs.getMin() == runs.getMax() ? Long.toString(runs.getMax()) : runs.getMin() + "-" + runs.getMax(),
                ms(series.medianMs()),
                ms(series.maxMs()),
                withDraws ? count(series.maxDraws()) : "-",
                count(series.maxCount(Statistic.VERTEX_INVOCATIONS)),
                count(series.maxCount(Statistic.FRAGMENT_INVOCATIONS)),
                count(series.maxCount(Statistic.COMPUTE_INVOCATIONS)),
                series.name());
    }

    static String frames(int count) {
        return count + (count == 1 ? " frame" : " frames");
    }

    static String ms(double ms) {
        return String.format(Locale.ROOT, "%.3f", ms);
    }

    static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    private static String count(OptionalLong count) {
        return count.isPresent() ? count(count.getAsLong()) : "-";
    }
}
