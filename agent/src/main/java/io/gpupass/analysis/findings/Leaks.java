package io.gpupass.analysis.findings;

import io.gpupass.analysis.findings.Finding.Evidence;
import io.gpupass.analysis.flame.FlameKind;
import io.gpupass.analysis.read.Printed;
import io.gpupass.analysis.read.RecordedMemory;
import io.gpupass.memory.MemorySites;
import io.gpupass.memory.StackMemory;
import java.util.ArrayList;
import java.util.List;

/** Finds the stacks whose GPU objects were still growing at the last frame. */
final class Leaks {
    /** A leak takes no time until memory is full. It ranks like a cost of a fifth of the frame. */
    private static final double COST = 0.2;

    /** A stack must grow for 500 frames, and is judged at the end of a stretch of them. */
    static final int MIN_FRAMES = 600;

    private Leaks() {}

    /** Returns the largest first. One fault may leak several kinds, as a framebuffer and its textures, and counts once. */
    static List<Finding> of(RecordedMemory memory) {
        List<StackMemory> all = memory.stacks();
        MemorySites sites = new MemorySites(all);
        List<StackMemory> leaks = new ArrayList<>();
        all.stream()
                .filter(StackMemory::growing)
                .sorted(StackMemory.LARGEST_FIRST)
                .takeWhile(any -> leaks.size() < Findings.MOST)
                .filter(each -> leaks.stream().noneMatch(larger -> sites.leadsTo(each, larger)))
                .forEachOrdered(leaks::add);
        return leaks.stream()
                .map(leak -> finding(leak, sites.siteAndCallers(leak)))
                .toList();
    }

    private static Finding finding(StackMemory leak, List<String> stack) {
        String size = leak.bytes() == 0
                ? " so far"
                : " and " + Printed.decimal(leak.bytes() / 1e6, 0) + " MB so far, "
                        + Printed.decimal(leak.bytesPerFrame() / 1e3, 0) + " KB more in each frame";
        String text = stack.get(0) + " leaks: " + Printed.count(leak.objects(), leak.kind(), leak.kind() + "s") + size
                + ". Free each one after use, or make one and keep it.";
        Evidence evidence = new Evidence("", 0, FlameKind.MEMORY, Evidence.boxOf(stack));
        return new Finding(Finding.Kind.LEAK, stack, text, evidence, COST);
    }
}
