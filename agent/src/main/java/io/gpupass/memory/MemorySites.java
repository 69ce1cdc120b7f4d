package io.gpupass.memory;

import static java.util.stream.Collectors.collectingAndThen;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.gpupass.model.Report;
import io.gpupass.stacks.JavaFrame;
import io.gpupass.stacks.SiteDepths;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Names each stack by its site: the innermost frame that tells it from the other stacks of its kind. */
public final class MemorySites {
    private final Map<String, SiteDepths> byKind;

    /** The stacks whose objects have all been freed must be among these. */
    public MemorySites(List<StackMemory> all) {
        byKind = all.stream()
                .filter(each -> !each.stack().frames().isEmpty())
                .collect(groupingBy(
                        StackMemory::kind, mapping(StackMemory::stack, collectingAndThen(toList(), SiteDepths::new))));
    }

    /** Returns a text such as {@code Label.make(Label.java:41)}. */
    public String site(StackMemory memory) {
        return siteAndCallers(memory).get(0);
    }

    /** Returns the site and then the frames that led to it, each written in the same way. */
    public List<String> siteAndCallers(StackMemory memory) {
        List<JavaFrame> frames = memory.stack().frames();
        if (frames.isEmpty()) {
            return List.of(Report.OTHER);
        }
        return frames.stream()
                .skip(Objects.requireNonNull(byKind.get(memory.kind())).depth(memory.stack()))
                .map(MemorySites::text)
                .toList();
    }

    private static String text(JavaFrame frame) {
        String location = frame.location();
        return frame.title() + location.substring(location.lastIndexOf('('));
    }
}
