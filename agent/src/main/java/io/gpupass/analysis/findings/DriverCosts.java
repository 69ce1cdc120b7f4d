package io.gpupass.analysis.findings;

import static io.gpupass.analysis.findings.SlowFrames.ms;

import io.gpupass.analysis.findings.Finding.Evidence;
import io.gpupass.analysis.findings.Finding.Kind;
import io.gpupass.analysis.flame.FlameKind;
import io.gpupass.model.DrawCounts;
import io.gpupass.stacks.SiteDepths;
import io.gpupass.timing.draws.DrawProfile;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Finds the draws that keep a threaded OpenGL driver at work, while the render thread only waits for it. */
final class DriverCosts {
    private DriverCosts() {}

    /** No sample shows which calls cost the driver most, so the line that makes most draws is named. */
    static Optional<Finding> find(SlowFrames slow) {
        double ms = slow.driverThreadMs();
        List<DrawProfile.Stack> stacks = ms > 0 ? slow.stacksWithLines() : List.of();
        SiteDepths depths = GpuCosts.depthsOf(stacks);
        Function<DrawProfile.Stack, List<String>> sites = stack -> GpuCosts.sites(stack.path(), depths);
        // A line has a stack for each of its passes and programs.
        return SiteDepths.groups(stacks, sites.andThen(site -> site.get(0))).stream()
                .max(Comparator.comparingDouble(line -> counts(line).draws()))
                .filter(line -> SlowFrames.areTooMany(counts(line).draws(), ms))
                .map(line -> finding(slow, ms, counts(line), sites.apply(line.get(0))));
    }

    private static DrawCounts counts(List<DrawProfile.Stack> stacks) {
        return stacks.stream().map(DrawProfile.Stack::counts).reduce(DrawCounts.NONE, DrawCounts::plus);
    }

    private static Finding finding(SlowFrames slow, double ms, DrawCounts counts, List<String> stack) {
        String text = "The render thread waits " + ms(ms) + " for the driver's own thread. " + stack.get(0)
                + " calls it most," + slow.describe(counts);
        Evidence evidence = new Evidence("", 0, FlameKind.GPU, Evidence.boxOf(stack));
        return new Finding(Kind.DRAWS, stack, text, evidence, slow.cost(ms));
    }
}
