package io.gpupass.naming;

import io.gpupass.naming.labels.LabelStack;
import io.gpupass.naming.rules.RuleName;
import io.gpupass.naming.sites.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A queue on which a test opens regions and runs passes, frame by frame. */
final class LabelledQueue {
    final Rig rig = new Rig();

    private final LabelStack regions = new LabelStack(rig.labels);
    private final Target unnamed = rig.target(rig.view(8));
    private final List<Integer> ids = new ArrayList<>();
    private long frame;

    void nextFrame() {
        regions.beginFrame(++frame);
    }

    void begin(String label) {
        regions.push(rig.label(label), RuleName.NONE);
    }

    void end() {
        regions.pop();
    }

    /** Runs a pass inside these nested regions. */
    void pass(String... labels) {
        List.of(labels).forEach(this::begin);
        pass(unnamed);
        List.of(labels).forEach(any -> end());
    }

    void pass(Target target) {
        ids.add(rig.names.ofPass(regions.pathUnder(rig.labels.root()), target, null, frame));
    }

    Target namedTarget(String name) {
        long view = rig.view(8);
        rig.name(view, name);
        return rig.target(view);
    }

    /** Counts all passes so far by the texts that their ids have now. */
    Map<String, Integer> totals() {
        Map<String, Integer> totals = new TreeMap<>();
        rig.texts(ids).forEach(text -> totals.merge(text, 1, Integer::sum));
        return totals;
    }
}
