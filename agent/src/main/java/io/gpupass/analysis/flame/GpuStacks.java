package io.gpupass.analysis.flame;

import io.gpupass.analysis.Summary;
import io.gpupass.analysis.read.Printed;
import io.gpupass.model.DrawNode;
import io.gpupass.timing.draws.DrawProfile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The GPU's time or the draws in a mean frame, by pass, Java stack, tag and pipeline. */
final class GpuStacks {
    private GpuStacks() {}

    static FlameStacks of(Summary summary, boolean lines) {
        return of(summary, lines, stack -> (double) stack.ns());
    }

    /** A recording of release 0.1.0 has samples, but did not count their draws. */
    static FlameStacks ofDraws(Summary summary, boolean lines) {
        FlameStacks draws = of(summary, lines, stack -> stack.counts().draws());
        return new FlameStacks(draws.stacks(), !draws.stacks().isEmpty(), draws.basis());
    }

    private static FlameStacks of(Summary summary, boolean lines, ToDoubleFunction<DrawProfile.Stack> amount) {
        DrawProfile profile = summary.device().profile(summary.report());
        List<FlameStacks.Path> paths = new ArrayList<>();
        for (DrawProfile.Stack stack : profile.stacks(lines)) {
            List<FlameStacks.Box> boxes = new ArrayList<>();
            boxes.add(new FlameStacks.Box(stack.pass(), DrawNode.Kind.PASS));
            stack.nodes().forEach(node -> boxes.add(new FlameStacks.Box(node.text(), node.kind())));
            paths.add(new FlameStacks.Path(boxes, amount.applyAsDouble(stack)));
        }
        paths.removeIf(path -> path.amount() == 0);
        boolean sampled = profile.samples() > 0;
        String basis = "The mean of all " + Printed.count(summary.report().frames(), "frame", "frames")
                + (sampled ? ", from " + Printed.count(profile.samples(), "sample", "samples") + " of draws." : ".");
        return new FlameStacks(paths, sampled, basis);
    }
}
