package io.gpupass.analysis.flame;

import io.gpupass.analysis.Summary;
import io.gpupass.analysis.read.Printed;
import io.gpupass.analysis.read.RecordedMemory;
import io.gpupass.memory.StackMemory;
import io.gpupass.model.DrawNode;
import io.gpupass.model.Report;
import java.util.ArrayList;
import java.util.List;

/** The live bytes at the last frame, by Java stack and kind of object. */
final class MemoryStacks {
    private MemoryStacks() {}

    static FlameStacks of(Summary summary, boolean lines) {
        RecordedMemory memory = summary.device().run().memory();
        List<FlameStacks.Path> paths = new ArrayList<>();
        for (StackMemory each : memory.stacks()) {
            List<FlameStacks.Box> boxes = FlameStacks.Box.of(each.stack(), lines);
            if (boxes.isEmpty()) {
                boxes.add(new FlameStacks.Box(Report.OTHER, DrawNode.Kind.METHOD));
            }
            boxes.add(new FlameStacks.Box(each.kind(), DrawNode.Kind.TAG));
            paths.add(new FlameStacks.Path(boxes, (double) each.bytes()));
        }
        String basis = "What was live on all devices after frame " + Printed.count(memory.lastFrame()) + ".";
        return new FlameStacks(paths, memory.wasTracked(), basis);
    }
}
