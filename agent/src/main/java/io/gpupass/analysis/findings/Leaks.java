package io.gpupass.analysis.findings;

import io.gpupass.analysis.findings.Finding.Evidence;
import io.gpupass.analysis.flame.FlameKind;
import io.gpupass.analysis.read.Printed;
import io.gpupass.memory.MemorySites;
import io.gpupass.memory.StackMemory;
import io.gpupass.stacks.SiteDepths;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Finds the stacks whose GPU objects were still growing at the last frame. */
final class Leaks {
    /** A leak takes no time until memory is full. It ranks like a cost of a fifth of the frame. */
    private static final double COST = 0.2;

    /** A stack must grow for 500 frames, and is judged at the end of a stretch of them. */
    static final int MIN_FRAMES = 600;

    private Leaks() {}

    /** Returns the largest first. One fault may leak several kinds, as a framebuffer and its textures, and counts once. */
    static List<Finding> of(List<StackMemory> all) {
        MemorySites sites = new MemorySites(all);
        List<StackMemory> growing = all.stream()
                .filter(StackMemory::growing)
                .sorted(StackMemory.LARGEST_FIRST)
                .toList();
        List<StackMemory> leaks = new ArrayList<>();
        growing.stream()
                .takeWhile(any -> leaks.size() < Findings.MOST)
                .filter(each ->
                        leaks.stream().noneMatch(larger -> sites.leadsTo(each, larger) || sites.leadsTo(larger, each)))
                .forEachOrdered(leaks::add);
        return leaks.stream()
                .map(leak -> finding(
                        growing.stream()
                                .filter(each -> each.equals(leak) || sites.leadsTo(leak, each))
                                .toList(),
                        sites.siteAndCallers(leak)))
                .toList();
    }

    /** Adds up all that leaks from the call at one site. */
    private static Finding finding(List<StackMemory> leaked, List<String> stack) {
        String objects = SiteDepths.groups(leaked, StackMemory::kind).stream()
                .map(Leaks::counted)
                .collect(Collectors.joining(", "));
        double bytes = leaked.stream().mapToDouble(StackMemory::bytes).sum();
        double bytesPerFrame =
                leaked.stream().mapToDouble(StackMemory::bytesPerFrame).sum();
        String size = bytes == 0
                ? " so far"
                : " and " + Printed.decimal(bytes / 1e6, 0) + " MB so far, " + Printed.decimal(bytesPerFrame / 1e3, 0)
                        + " KB more in each frame";
        String text =
                stack.get(0) + " leaks: " + objects + size + ". Free each one after use, or make one and keep it.";
        Evidence evidence = new Evidence("", 0, FlameKind.MEMORY, Evidence.boxOf(stack));
        return new Finding(Finding.Kind.LEAK, stack, text, evidence, COST);
    }

    private static String counted(List<StackMemory> ofKind) {
        String kind = ofKind.get(0).kind();
        return Printed.count(ofKind.stream().mapToLong(StackMemory::objects).sum(), kind, kind + "s");
    }
}
