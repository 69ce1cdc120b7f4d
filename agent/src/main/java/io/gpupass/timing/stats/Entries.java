package io.gpupass.timing.stats;

import static io.gpupass.model.Report.ms;

import io.gpupass.model.NameInfo;
import io.gpupass.model.Report;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns sums by id into a report's entries by text. */
final class Entries {
    /** The id of the parts past {@link Tally#MAX_PARTS}. */
    static final int OTHER_PARTS = -1;

    private Entries() {}

    static List<Report.Entry> of(List<NameTally> tallies, NameGroups groups, long frames) {
        Map<Integer, List<NameTally>> byGroup = new HashMap<>();
        for (NameTally tally : tallies) {
            tally.forgetFramesIfSplit(groups);
            byGroup.computeIfAbsent(groups.group(tally.id), group -> new ArrayList<>(1))
                    .add(tally);
        }
        List<Report.Entry> entries = new ArrayList<>();
        for (List<NameTally> members : byGroup.values()) {
            NameTally sum = members.size() == 1 ? members.get(0) : sum(members);
            if (sum.passes > 0) {
                entries.add(entry(sum, groups.info(sum.id), parts(members, groups), frames));
            }
        }
        entries.sort((a, b) -> longestFirst(a.totalMs(), a.label(), b.totalMs(), b.label()));
        return List.copyOf(entries);
    }

    /**
     * The name's source and call site come from the member with most time, and the smoothed time from the lowest id.
     */
    private static NameTally sum(List<NameTally> members) {
        NameTally longest = members.get(0);
        NameTally first = members.get(0);
        for (NameTally member : members) {
            longest = member.totalNs > longest.totalNs ? member : longest;
            first = member.id < first.id ? member : first;
        }
        NameTally sum = new NameTally(longest.id);
        members.forEach(sum::addAll);
        sum.smoothedNs = first.smoothedNs;
        return sum;
    }

    private static Report.Entry entry(NameTally sum, NameInfo info, List<Report.Part> parts, long frames) {
        // If a pass has not run since its group split, only its mean is known.
        long meanNs = sum.totalNs / Math.min(sum.passes, frames);
        boolean known = sum.perFrame.count() > 0;
        long[] percentiles = known ? sum.perFrame.percentiles(50, 95, 99) : new long[] {meanNs, meanNs, meanNs};
        return new Report.Entry(
                info.text(),
                sum.mainKind().text(),
                info.nameSource(),
                info.callSite(),
                ms(sum.totalNs),
                sum.passes,
                ms(sum.exclusiveNs),
                sum.smoothedNs < 0 ? ms(meanNs) : ms(sum.smoothedNs),
                ms(percentiles[0]),
                ms(percentiles[1]),
                ms(percentiles[2]),
                ms(known ? sum.perFrame.max() : meanNs),
                sum.workgroups,
                sum.statistics == null ? Map.of() : sum.statistics.byName(),
                sum.statisticsPasses,
                sum.uncountedPasses,
                parts);
    }

    private static List<Report.Part> parts(List<NameTally> members, NameGroups groups) {
        Map<String, NameTally.PartSum> byText = new HashMap<>();
        for (NameTally member : members) {
            member.parts.forEach((id, part) -> {
                String text = id == OTHER_PARTS ? Report.OTHER : groups.info(id).text();
                byText.computeIfAbsent(text, key -> new NameTally.PartSum()).add(part);
            });
        }
        List<Report.Part> parts = new ArrayList<>();
        byText.forEach((text, sum) -> parts.add(new Report.Part(text, ms(sum.totalNs), sum.passes)));
        parts.sort((a, b) -> longestFirst(a.totalMs(), a.label(), b.totalMs(), b.label()));
        return List.copyOf(parts);
    }

    private static int longestFirst(double oneMs, String one, double otherMs, String other) {
        return oneMs != otherMs ? Double.compare(otherMs, oneMs) : one.compareTo(other);
    }
}
