package io.gpupass.analysis.page;

import io.gpupass.analysis.Summary;
import io.gpupass.analysis.compare.Runs;
import io.gpupass.analysis.flame.Flame;
import io.gpupass.analysis.flame.FlameKind;
import io.gpupass.analysis.read.BadRecording;
import io.gpupass.analysis.read.RecordedRun;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The flame graphs that the page switches between, each against the base if there is one. */
final class PageFlames {
    /** The page of the graph is empty if there is nothing to draw, and then the note says why. */
    record Graph(String kind, String html, String note) {}

    private PageFlames() {}

    static List<Graph> of(RecordedRun run, Summary summary, @Nullable Runs runs) throws IOException {
        Summary before = runs == null ? null : Summary.of(runs.base(), runs.baseDevice(), (device, frame) -> {});
        List<Graph> graphs = new ArrayList<>();
        for (FlameKind kind : FlameKind.values()) {
            String name = kind.name().toLowerCase(Locale.ROOT);
            Flame flame = find(run, summary, kind);
            if (flame == null) {
                graphs.add(new Graph(name, "", "This recording has " + kind.notMeasured + "."));
            } else if (flame.isEmpty()) {
                graphs.add(new Graph(name, "", String.join(" ", flame.notes(null))));
            } else if (runs == null || before == null) {
                graphs.add(new Graph(name, flame.html(null), ""));
            } else {
                Flame base = find(runs.base(), before, kind);
                graphs.add(new Graph(
                        name, flame.html(base), base == null ? "The base has " + kind.notMeasured + "." : ""));
            }
        }
        return graphs;
    }

    /** Returns null if the run lacked the option that this kind needs. */
    private static @Nullable Flame find(RecordedRun run, Summary summary, FlameKind kind) {
        try {
            return new Flame(run, summary, kind, false);
        } catch (BadRecording e) {
            return null;
        }
    }
}
