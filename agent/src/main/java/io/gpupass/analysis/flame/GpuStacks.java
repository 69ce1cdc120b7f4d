package io.gpupass.analysis.flame;

import io.gpupass.analysis.Summary;
import io.gpupass.analysis.read.Printed;
import io.gpupass.model.DrawNode;
import io.gpupass.timing.draws.DrawProfile;
import java.util.ArrayList;
import java.util.List;

/** The GPU's time in a mean frame, by pass, Java stack, tag and pipeline. */
final class GpuStacks {
    private GpuStacks() {}

    static FlameStacks of(Summary summary, boolean lines) {
        DrawProfile profile = summary.device().profile(summary.report());
        List<FlameStacks.Path> paths = new ArrayList<>();
        for (DrawProfile.Stack stack : profile.stacks()) {
            List<FlameStacks.Box> boxes = new ArrayList<>();
            boxes.add(new FlameStacks.Box(stack.pass(), DrawNode.Kind.PASS));
            stack.nodes().forEach(node -> boxes.add(new FlameStacks.Box(node.text(), node.kind())));
            paths.add(new FlameStacks.Path(boxes, (double) stack.ns()));
        }
        boolean sampled = profile.samples() > 0;
        String basis = "The mean of all " + Printed.count(summary.report().frames(), "frame", "frames")
                + (sampled ? ", from " + Printed.count(profile.samples(), "sample", "samples") + " of draws." : ".");
        return new FlameStacks(paths, sampled, basis);
    }
}
