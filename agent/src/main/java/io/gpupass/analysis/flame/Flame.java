package io.gpupass.analysis.flame;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gpupass.analysis.NamePaths;
import io.gpupass.analysis.Resources;
import io.gpupass.analysis.Summary;
import io.gpupass.analysis.read.Printed;
import io.gpupass.analysis.read.RecordedRun;
import io.gpupass.model.DrawNode;
import io.gpupass.timing.draws.DrawProfile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import one.convert.Arguments;
import one.convert.CallStack;
import one.convert.FlameGraph;
import one.convert.Frame;
import org.jspecify.annotations.Nullable;

/** The flame graph of one device in a recording: the nanoseconds that each stack takes in a mean frame. */
public final class Flame {
    /** In the converter's page, the names stand between these two lines. */
    private static final String NAMES_BEGIN = "\nconst cpool = [";

    private static final String NAMES_END = "\nunpack(cpool);";

    private final RecordedRun run;
    private final Summary summary;
    private final DrawProfile profile;

    public Flame(RecordedRun run, Summary summary) {
        this.run = run;
        this.summary = summary;
        profile = summary.device().profile(summary.report());
    }

    public boolean hasDraws() {
        return profile.samples() > 0;
    }

    /** Returns sentences that say what the graph leaves out, each with the name of its file. */
    public List<String> notes(@Nullable Flame base) {
        List<String> notes = new ArrayList<>();
        if (!hasDraws()) {
            notes.add("It has no samples of draws, so it shows passes alone. Record with draws=on to see inside them."
                    + " If it was on, record for longer.");
        }
        notes.addAll(summary.notesAlone(run));
        notes.replaceAll(note -> file() + ": " + note);
        if (base != null) {
            notes.addAll(base.notes(null));
            if (!base.summary.device().title().equals(summary.device().title())) {
                notes.add("The devices differ, so a change may not be the program's.");
            }
        }
        return notes;
    }

    private String file() {
        return Printed.line(String.valueOf(run.path().getFileName()));
    }

    /** With a base, each line has the base's time and then this run's, as other tools read a difference. */
    public String collapsed(@Nullable Flame base) {
        if (base == null) {
            return profile.collapsed();
        }
        Map<String, long[]> times = new TreeMap<>();
        List<Flame> sides = List.of(base, this);
        boolean inside = looksInsidePasses(base);
        for (int side = 0; side < sides.size(); side++) {
            for (String line : sides.get(side).profile.collapsed().lines().toList()) {
                int space = line.lastIndexOf(' ');
                int end = inside || line.indexOf(';') < 0 ? space : line.indexOf(';');
                times.computeIfAbsent(line.substring(0, end), stack -> new long[sides.size()])[side] +=
                        Long.parseLong(line.substring(space + 1));
            }
        }
        StringBuilder text = new StringBuilder();
        times.forEach((stack, ns) -> text.append(stack + " " + ns[0] + " " + ns[1] + "\n"));
        return text.toString();
    }

    /** If only one side has draws, all of them would seem to have come or gone. Then the passes are compared. */
    private boolean looksInsidePasses(@Nullable Flame base) {
        return base == null || (base.hasDraws() && hasDraws());
    }

    public String html(@Nullable Flame base) throws IOException {
        boolean inside = looksInsidePasses(base);
        Arguments arguments = new Arguments();
        arguments.title = escaped("GPU time of a frame: " + file() + (base == null ? "" : " against " + base.file()));
        List<String> passes = passes();
        passes.addAll(base == null ? List.of() : base.passes());
        FlameGraph graph = graph(arguments, passes, inside);
        if (base != null) {
            graph.diff(base.graph(arguments, passes, inside));
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        graph.dump(bytes);
        String page = bytes.toString(UTF_8);
        int begin = page.indexOf(NAMES_BEGIN);
        int end = page.lastIndexOf(NAMES_END);
        int close = page.lastIndexOf("</body>");
        // The converter writes names into a script as they are, where a name such as </script> would end it.
        return page.substring(0, begin)
                + page.substring(begin, end).replace("<", "\\x3c")
                + page.substring(end, close)
                + footer(base)
                + page.substring(close);
    }

    private List<String> passes() {
        List<String> names = new ArrayList<>();
        summary.report().entries().forEach(entry -> names.add(entry.label()));
        return names;
    }

    /** A box shows only the start of its text, so a path that several passes share gets a box of its own. */
    private FlameGraph graph(Arguments arguments, List<String> passes, boolean inside) {
        NamePaths paths = new NamePaths(passes);
        FlameGraph graph = new FlameGraph(arguments);
        for (DrawProfile.Stack stack : profile.stacks()) {
            CallStack boxes = new CallStack();
            paths.split(stack.pass()).forEach(piece -> boxes.push(piece, colour(DrawNode.Kind.PASS)));
            for (DrawNode node : inside ? stack.nodes() : List.<DrawNode>of()) {
                boxes.push(node.text(), colour(node.kind()));
            }
            graph.addSample(boxes, stack.ns());
        }
        return graph;
    }

    /** The converter chooses a box's colour by its type of frame. flame.js says what each colour means here. */
    private static byte colour(DrawNode.Kind kind) {
        return switch (kind) {
            case PASS -> Frame.TYPE_KERNEL;
            case METHOD -> Frame.TYPE_JIT_COMPILED;
            case TAG -> Frame.TYPE_NATIVE;
            case PIPELINE -> Frame.TYPE_CPP;
        };
    }

    private String footer(@Nullable Flame base) throws IOException {
        List<String> lines = new ArrayList<>();
        lines.add("The mean of all " + Printed.count(summary.report().frames(), "frame", "frames")
                + (hasDraws()
                        ? ", from " + Printed.count(profile.samples(), "sample", "samples") + " of draws."
                        : "."));
        lines.addAll(notes(base));
        StringBuilder html = new StringBuilder("<div id='notes'>");
        lines.forEach(line -> html.append("<div>").append(escaped(line)).append("</div>"));
        return html + "</div>\n<style>\n" + Resources.read(Flame.class, "flame.css")
                + "</style>\n<script type='module'>\n" + Resources.read(Flame.class, "flame.js") + "</script>\n";
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }
}
