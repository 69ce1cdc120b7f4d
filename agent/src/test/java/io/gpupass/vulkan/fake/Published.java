package io.gpupass.vulkan.fake;

import io.gpupass.model.NameDirectory;
import io.gpupass.model.PassKind;
import io.gpupass.stream.RawPasses;
import io.gpupass.stream.SubmitResult;
import io.gpupass.timing.RawFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A frame as it left the capture. Its entries leave out the samples of draws. */
public record Published(long number, RawFrame.Fate fate, int droppedPasses, List<Entry> entries, RawFrame raw) {
    public record Entry(
            String label,
            PassKind kind,
            int queue,
            boolean part,
            long beginTick,
            long endTick,
            List<Long> statistics) {}

    static Published of(RawFrame raw, NameDirectory labels) {
        List<Entry> entries = new ArrayList<>();
        int dropped = 0;
        for (SubmitResult submit : raw.fate() == RawFrame.Fate.READ ? raw.submits() : List.<SubmitResult>of()) {
            dropped += submit.droppedPasses;
            for (int i = 0; i < submit.timed.size(); i++) {
                if (!submit.timed.isDraw(i)) {
                    entries.add(entry(submit.timed, i, labels));
                }
            }
        }
        return new Published(raw.number(), raw.fate(), dropped, entries, raw);
    }

    private static Entry entry(RawPasses raw, int i, NameDirectory labels) {
        List<Long> statistics = IntStream.range(0, raw.hasStatistics(i) ? RawPasses.STATISTICS : 0)
                .mapToObj(counter -> raw.statistic(i, counter))
                .toList();
        String label = labels.label(raw.label(i)).text();
        return new Entry(label, raw.kind(i), raw.queue(i), raw.isPart(i), raw.beginTick(i), raw.endTick(i), statistics);
    }

    public long passes() {
        return entries.stream().filter(entry -> !entry.part).count();
    }

    /** Such as {@code main=30 >opaque=10 >glass=20 dropped=1}, in ticks; or {@code DROPPED} or {@code SKIPPED}. */
    public String text() {
        if (fate != RawFrame.Fate.READ) {
            return fate.name();
        }
        return entries.stream()
                        .map(entry -> (entry.part ? ">" : "") + entry.label + "=" + (entry.endTick - entry.beginTick))
                        .collect(Collectors.joining(" "))
                + (droppedPasses > 0 ? " dropped=" + droppedPasses : "");
    }
}
