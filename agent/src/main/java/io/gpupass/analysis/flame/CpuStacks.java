package io.gpupass.analysis.flame;

import io.gpupass.analysis.Summary;
import io.gpupass.analysis.read.Printed;
import io.gpupass.analysis.read.RecordedHitch;
import io.gpupass.model.DrawNode;
import io.gpupass.model.HitchCause;
import io.gpupass.model.Report;
import io.gpupass.timing.cpu.Activity;
import io.gpupass.timing.cpu.CpuProfile;
import io.gpupass.timing.cpu.CpuShare;
import java.util.ArrayList;
import java.util.List;

/** The render thread's time by Java stack, with the call on top: in a mean frame, or in a mean hitch. */
final class CpuStacks {
    private CpuStacks() {}

    static FlameStacks ofFrames(Summary summary, boolean lines) {
        CpuProfile profile = summary.device().cpu().profile(summary.report());
        long frames = summary.report().frames();
        double scale = 1e6 * profile.msPerNs() / frames;
        return new FlameStacks(
                profile.shares().stream()
                        .map(share -> path(share, scale, lines))
                        .toList(),
                profile.samples() > 0,
                "The mean of all " + Printed.count(frames, "frame", "frames") + ", from "
                        + Printed.count(profile.samples(), "sample", "samples") + " of the render thread.");
    }

    /** A hitch has few samples, so they are not stretched to fill it. What they leave is a box of its own. */
    static FlameStacks ofHitches(Summary summary, boolean lines) {
        List<RecordedHitch> hitches = summary.device().hitches();
        List<FlameStacks.Path> paths = new ArrayList<>();
        hitches.forEach(hitch -> {
            long gcNs = hitch.cause().equals(HitchCause.GC.text()) ? hitch.causeNs() : 0;
            List<CpuShare> shares = summary.device().cpu().inHitch(hitch.frame());
            double sampledNs = shares.stream().mapToDouble(CpuShare::ns).sum();
            double restNs = hitch.frameNs() - gcNs;
            double scale = Math.min(1, restNs / Math.max(1, sampledNs)) / hitches.size();
            shares.forEach(share -> paths.add(path(share, scale, lines)));
            paths.add(unsampled("<gc>", (double) gcNs / hitches.size()));
            paths.add(unsampled("<not sampled>", Math.max(0, restNs - sampledNs) / hitches.size()));
        });
        String basis = "The mean of " + Printed.count(hitches.size(), "hitch", "hitches") + ".";
        return new FlameStacks(paths, true, hitches.isEmpty() ? "It has no hitches." : basis);
    }

    private static FlameStacks.Path unsampled(String text, double ns) {
        return new FlameStacks.Path(List.of(new FlameStacks.Box(text, DrawNode.Kind.PASS)), ns);
    }

    private static FlameStacks.Path path(CpuShare share, double scale, boolean lines) {
        Activity activity = share.activity();
        List<FlameStacks.Box> boxes = FlameStacks.Box.of(activity.stack(), lines);
        if (!activity.call().isEmpty()) {
            boolean waits = activity.part() == Activity.Part.WAITING;
            boxes.add(new FlameStacks.Box(activity.call(), waits ? DrawNode.Kind.TAG : DrawNode.Kind.PIPELINE));
        }
        double ns = scale * share.ns();
        return boxes.isEmpty() ? unsampled(Report.OTHER, ns) : new FlameStacks.Path(boxes, ns);
    }
}
