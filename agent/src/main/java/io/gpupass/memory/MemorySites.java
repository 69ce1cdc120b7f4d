package io.gpupass.memory;

import static java.util.stream.Collectors.collectingAndThen;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.gpupass.model.Report;
import io.gpupass.stacks.JavaFrame;
import io.gpupass.stacks.JavaStack;
import io.gpupass.stacks.SiteDepths;
import java.util.List;
import java.util.Map;

/** Names each stack by its site: the innermost frame that tells it from the other stacks of its kind. */
public final class MemorySites {
    private final Map<String, SiteDepths> byKind;

    /** The stacks whose objects have all been freed must be among these. */
    public MemorySites(List<StackMemory> all) {
        byKind = all.stream()
                .filter(each -> !each.stack().frames().isEmpty())
                .collect(groupingBy(
                        StackMemory::kind,
                        mapping(StackMemory::stack, collectingAndThen(toList(), MemorySites::depths))));
    }

    /** A site shows its line, so a lambda can be told from the method in which it is written. */
    private static SiteDepths depths(List<JavaStack> stacks) {
        return new SiteDepths(stacks, frame -> frame.className() + " " + frame.method());
    }

    /** Returns a text such as {@code Label.make(Label.java:41)}. */
    public String site(StackMemory memory) {
        return siteAndCallers(memory).get(0);
    }

    /** Returns the site and then the frames that led to it, each written in the same way. */
    public List<String> siteAndCallers(StackMemory memory) {
        List<String> texts = fromSite(memory).stream().map(JavaFrame::site).toList();
        return texts.isEmpty() ? List.of(Report.OTHER) : texts;
    }

    /** Returns true if the call at one stack's site also makes the objects of another. */
    public boolean leadsTo(StackMemory memory, StackMemory other) {
        List<JavaFrame> outer = fromSite(memory);
        List<JavaFrame> frames = other.stack().frames();
        return !outer.isEmpty()
                && outer.equals(frames.subList(Math.max(0, frames.size() - outer.size()), frames.size()));
    }

    private List<JavaFrame> fromSite(StackMemory memory) {
        List<JavaFrame> frames = memory.stack().frames();
        SiteDepths depths = byKind.get(memory.kind());
        return frames.subList(depths == null ? 0 : depths.depth(memory.stack()), frames.size());
    }
}
