package io.gpupass.timing.stats;

import static io.gpupass.model.Report.ms;

import io.gpupass.model.NameInfo;
import io.gpupass.model.Report;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns sums by id into a report's entries by text. */
final class Entries {
    /** The id of the parts past {@link Tally#MAX_PARTS}. */
    static final int OTHER_PARTS = -1;

    private Entries() {}

    static List<Report.Entry> of(Collection<List<NameTally>> byGroup, NameGroups groups, Tally smoothing, long frames) {
        List<Report.Entry> entries = new ArrayList<>();
        for (List<NameTally> members : byGroup) {
            NameTally sum = sum(members, groups);
            if (sum.passes > 0) {
                // If a pass has not run since its group split, only its mean is known.
                long meanNs = sum.totalNs / Math.min(sum.passes, frames);
                if (sum.perFrame.count() == 0) {
                    sum.perFrame.add(meanNs);
                }
                double smoothedNs = smoothing.smoothedNs(members.get(0).id, groups, (double) meanNs);
                entries.add(entry(sum, groups.info(sum.id), smoothedNs, parts(members, groups)));
            }
        }
        entries.sort((a, b) -> longestFirst(a.totalMs(), a.label(), b.totalMs(), b.label()));
        return List.copyOf(entries);
    }

    /** The sum has the id of the member with most time, whose name source and call site the entry shows. */
    static NameTally sum(List<NameTally> members, NameGroups groups) {
        NameTally sum = new NameTally(Collections.max(members, Comparator.comparingLong(one -> one.totalNs)).id);
        for (NameTally member : members) {
            sum.addSums(member);
            if (member.hasFrameTimes(groups) && members.size() == 1) {
                sum.perFrame = member.perFrame;
            } else if (member.hasFrameTimes(groups)) {
                sum.perFrame.addAll(member.perFrame);
            }
        }
        return sum;
    }

    private static Report.Entry entry(NameTally sum, NameInfo info, double smoothedNs, List<Report.Part> parts) {
        long[] percentiles = sum.perFrame.percentiles(50, 95, 99);
        return new Report.Entry(
                info.text(),
                sum.mainKind().text(),
                info.nameSource(),
                info.callSite(),
                ms(sum.totalNs),
                sum.passes,
                ms(sum.exclusiveNs),
                ms(smoothedNs),
                ms(percentiles[0]),
                ms(percentiles[1]),
                ms(percentiles[2]),
                ms(sum.perFrame.max()),
                sum.workgroups,
                sum.statistics == null ? Map.of() : sum.statistics.byName(),
                sum.statisticsPasses,
                sum.uncountedPasses,
                parts,
                sum.draws,
                sum.dispatches,
                sum.width,
                sum.height);
    }

    private static List<Report.Part> parts(List<NameTally> members, NameGroups groups) {
        Map<String, NameTally.PartSum> byText = new HashMap<>();
        for (NameTally member : members) {
            member.parts.forEach((id, part) -> {
                String text = id == OTHER_PARTS ? Report.OTHER : groups.info(id).text();
                byText.merge(text, part, NameTally.PartSum::plus);
            });
        }
        List<Report.Part> parts = new ArrayList<>();
        byText.forEach((text, sum) -> parts.add(new Report.Part(text, ms(sum.totalNs()), sum.passes())));
        parts.sort((a, b) -> longestFirst(a.totalMs(), a.label(), b.totalMs(), b.label()));
        return List.copyOf(parts);
    }

    private static int longestFirst(double oneMs, String one, double otherMs, String other) {
        return oneMs != otherMs ? Double.compare(otherMs, oneMs) : one.compareTo(other);
    }
}
