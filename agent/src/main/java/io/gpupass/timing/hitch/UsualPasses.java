package io.gpupass.timing.hitch;

import io.gpupass.model.Frame;
import io.gpupass.model.NameDirectory;
import io.gpupass.model.Pass;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Knows what each name usually adds to a frame, and so which one grew. It goes by exclusive time, because a pass that
 * overlaps a slow one seems slow too. A pass that seldom runs counts as usually adding nothing.
 */
final class UsualPasses {
    /** A name, the time of its passes in a frame, and how much more they added to it than usual. */
    record Culprit(String label, long timeNs, long grownNs) {}

    /** How much the latest frame counts in a name's usual time. */
    private static final double WEIGHT = 0.1;

    private static final double DECAY = 1 - WEIGHT;

    private final NameDirectory names;
    private double[] usualNs = new double[0];
    private long[] updatedAt = new long[0];
    private long frames;

    UsualPasses(NameDirectory names) {
        this.names = names;
    }

    void add(Frame frame) {
        frames++;
        for (int i = 0; i < frame.passes().size(); i++) {
            Pass pass = frame.passes().get(i);
            int id = pass.label();
            if (id >= usualNs.length) {
                usualNs = Arrays.copyOf(usualNs, 2 * id + 1);
                updatedAt = Arrays.copyOf(updatedAt, usualNs.length);
            }
            usualNs[id] = usualNs(id) + WEIGHT * pass.exclusiveNs();
            updatedAt[id] = frames;
        }
    }

    /** Returns the name whose time grew most. Call this before the frame is added. */
    Culprit grownMost(Frame frame) {
        Map<String, Double> growth = new HashMap<>();
        Map<String, Long> times = new HashMap<>();
        for (Pass pass : frame.passes()) {
            String text = names.label(pass.label()).text();
            growth.merge(text, (double) pass.exclusiveNs(), Double::sum);
            times.merge(text, pass.durationNs(), Long::sum);
        }
        for (int id = 0; id < usualNs.length; id++) {
            // The average starts from zero, which is made up for here while there are few frames.
            double usual = usualNs(id) / (1 - Math.pow(DECAY, (double) frames));
            if (usual >= 1) {
                growth.computeIfPresent(names.label(id).text(), (text, grown) -> grown - usual);
            }
        }
        String label = growth.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .orElseThrow()
                .getKey();
        return new Culprit(label, times.getOrDefault(label, 0L), Math.round(growth.getOrDefault(label, 0.0)));
    }

    private double usualNs(int id) {
        long age = frames - updatedAt[id];
        return usualNs[id] * (age == 0 ? 1 : age == 1 ? DECAY : Math.pow(DECAY, (double) age));
    }
}
