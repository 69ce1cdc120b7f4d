package io.gpupass.timing.stats;

import io.gpupass.model.NameDirectory;
import io.gpupass.model.Report;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Adds up what one device has set aside, in memory that grows with the names. Not thread-safe. */
public final class AsideSums {
    private final Map<Integer, AsideShare> byId = new HashMap<>();
    private long untimed;

    public void add(AsideShare share) {
        if (share.label() == AsideShare.UNTIMED) {
            untimed += share.passes();
        } else {
            byId.merge(share.label(), share, AsideShare::plus);
        }
    }

    /** Lists the sums by the names' present texts, beside those entries of the run that {@code oneOffs} names. */
    public Apart listWith(Report run, Set<String> oneOffs, NameDirectory names) {
        if (byId.isEmpty() && oneOffs.isEmpty()) {
            // The host waits for the table at its end, and the first run of each lambda below would delay that.
            return new Apart(List.of(), List.of(), untimed);
        }
        Map<String, AsideShare> byText = new HashMap<>();
        byId.forEach((id, share) -> byText.merge(names.label(id).text(), share, AsideShare::plus));
        List<Apart.Total> aside = byText.entrySet().stream()
                .map(sum -> new Apart.Total(
                        sum.getKey(),
                        sum.getValue().kind(),
                        Report.ms(sum.getValue().durationNs()),
                        sum.getValue().passes()))
                .sorted(Comparator.comparingDouble(Apart.Total::totalMs)
                        .reversed()
                        .thenComparing(Apart.Total::label))
                .toList();
        List<Apart.Total> once = run.entries().stream()
                .filter(entry -> oneOffs.contains(entry.label()))
                .map(entry -> new Apart.Total(entry.label(), entry.kind(), entry.totalMs(), entry.passes()))
                .toList();
        return new Apart(once, aside, untimed);
    }
}
