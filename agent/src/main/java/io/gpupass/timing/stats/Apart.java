package io.gpupass.timing.stats;

import io.gpupass.model.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;

/**
 * What a run's table lists apart from its ranking. The components are items of {@code summary --format json}.
 *
 * @param oneOffs entries of the run's report that ran only in one short stretch of frames, longest first
 * @param setAside passes that belong to no frame and are in no report, longest first
 * @param setAsideUntimed how many more of those there were, which have no time
 */
public record Apart(List<Total> oneOffs, List<Total> setAside, long setAsideUntimed) {
    /** All passes with one label. */
    public record Total(String label, String kind, double totalMs, long passes) {}

    /**
     * One of the lists as text, with a cell for each of {@link #COLUMNS}. It has no rows if nothing in it was timed.
     */
    public record Listing(String heading, List<List<String>> rows) {
        public static final List<String> COLUMNS = List.of("ms in all", "passes", "kind", "pass");
    }

    /** Returns the entries of the run that are no one-offs. */
    public List<Report.Entry> ranked(Report run) {
        Set<String> once = oneOffs.stream().map(Total::label).collect(Collectors.toSet());
        return run.entries().stream()
                .filter(entry -> !once.contains(entry.label()))
                .toList();
    }

    /** Returns each list that has something. Rows past {@code maxRows} are summed. */
    public List<Listing> listings(DoubleFunction<String> ms, int maxRows) {
        List<Listing> listings = new ArrayList<>();
        if (!oneOffs.isEmpty()) {
            listings.add(
                    listing("One-off passes, which count in the totals but are not ranked:", oneOffs, ms, maxRows));
        }
        long aside = setAside.stream().mapToLong(Total::passes).sum() + setAsideUntimed;
        if (aside > 0) {
            String heading =
                    "Set aside: loading work, and passes that no frame end followed, belong to no frame and are"
                            + " not in the totals: " + aside
                            + (setAsideUntimed > 0 ? ", of which " + setAsideUntimed + " were not timed." : ".");
            listings.add(listing(heading, setAside, ms, maxRows));
        }
        return listings;
    }

    private static Listing listing(String heading, List<Total> rows, DoubleFunction<String> ms, int maxRows) {
        List<Total> shown = new ArrayList<>(rows.subList(0, Math.min(maxRows, rows.size())));
        List<Total> rest = rows.subList(shown.size(), rows.size());
        if (!rest.isEmpty()) {
            shown.add(new Total(
                    Report.OTHER,
                    "-",
                    rest.stream().mapToDouble(Total::totalMs).sum(),
                    rest.stream().mapToLong(Total::passes).sum()));
        }
        return new Listing(
                heading,
                shown.stream()
                        .map(row ->
                                List.of(ms.apply(row.totalMs()), Long.toString(row.passes()), row.kind(), row.label()))
                        .toList());
    }
}
