package io.gpupass.analysis.flame;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.gpupass.analysis.NamePaths;
import io.gpupass.analysis.Resources;
import io.gpupass.analysis.Summary;
import io.gpupass.analysis.flame.FlameStacks.Box;
import io.gpupass.analysis.flame.FlameStacks.Path;
import io.gpupass.model.Report;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import one.convert.Arguments;
import one.convert.CallStack;
import one.convert.FlameGraph;
import org.jspecify.annotations.Nullable;

/** Writes one kind of flame graph of one device in a recording, by itself or against an earlier run. */
public final class Flame {
    /** In the converter's page, the names stand between these two lines. */
    private static final String NAMES_BEGIN = "\nconst cpool = [";

    private static final String NAMES_END = "\nunpack(cpool);";

    private final Summary summary;
    private final FlameKind kind;
    private final FlameStacks stacks;

    public Flame(Summary summary, FlameKind kind, boolean lines) {
        this.summary = summary;
        this.kind = kind;
        stacks = new FlameStacks(summary, kind, lines);
    }

    /** Returns true if the run lacked the option that this kind needs. {@link FlameKind#notMeasured} names it. */
    public boolean isMissing() {
        return !stacks.measured && stacks.paths.isEmpty();
    }

    public boolean isEmpty() {
        return paths(true).isEmpty();
    }

    /** Returns sentences that say what the graph leaves out, each with the name of its file. */
    public List<String> notes(@Nullable Flame base) {
        List<String> notes = new ArrayList<>();
        if (!stacks.measured) {
            notes.add(kind.notMeasured);
        } else if (stacks.paths.isEmpty()) {
            notes.add(stacks.basis);
        }
        notes.addAll(summary.notesAlone());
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
        return summary.device().run().fileName();
    }

    /** With a base, each line has the base's amount and then this run's, as other tools read a difference. */
    public String collapsed(@Nullable Flame base) {
        List<Flame> sides = sides(base);
        Map<String, long[]> amounts = new TreeMap<>();
        for (int side = 0; side < sides.size(); side++) {
            for (Path path : sides.get(side).paths(looksInsidePasses(base))) {
                // A semicolon in a name becomes a colon, so that the name stays one box.
                String stack = path.boxes().stream()
                        .map(box -> box.text().replace(';', ':'))
                        .collect(joining(";"));
                amounts.computeIfAbsent(stack, any -> new long[sides.size()])[side] += scaled(path);
            }
        }
        StringBuilder text = new StringBuilder();
        amounts.forEach((stack, ofSides) -> {
            text.append(stack);
            for (long amount : ofSides) {
                BigDecimal number = BigDecimal.valueOf(amount, kind.decimals());
                text.append(' ').append(number.stripTrailingZeros().toPlainString());
            }
            text.append('\n');
        });
        return text.toString();
    }

    /** The converter takes whole numbers, so an amount is counted in its last decimal. */
    private long scaled(Path path) {
        return Math.round(path.amount() * Math.pow(10, kind.decimals()));
    }

    /** If only one side has draws, all of them would seem to have come or gone. Then the passes are compared. */
    private boolean looksInsidePasses(@Nullable Flame base) {
        return base == null || (base.stacks.measured && stacks.measured);
    }

    private List<Path> paths(boolean inside) {
        return stacks.paths.stream()
                .filter(path -> scaled(path) > 0)
                .map(path -> inside ? path : new Path(path.boxes().subList(0, 1), path.amount()))
                .toList();
    }

    public String html(@Nullable Flame base) throws IOException {
        boolean inside = looksInsidePasses(base);
        Arguments arguments = new Arguments();
        arguments.title = escaped(kind.title + ": " + file() + (base == null ? "" : " against " + base.file()));
        NamePaths passes = new NamePaths(sides(base).stream()
                .flatMap(side -> side.summary.report().entries().stream())
                .map(Report.Entry::label)
                .toList());
        FlameGraph graph = graph(arguments, passes, inside, new BoxTotals());
        BoxTotals before = new BoxTotals();
        if (base != null) {
            graph.diff(base.graph(arguments, passes, inside, before));
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        graph.dump(bytes);
        String page = bytes.toString(UTF_8);
        int begin = page.indexOf(NAMES_BEGIN);
        int end = page.lastIndexOf(NAMES_END);
        int close = page.lastIndexOf("</body>");
        // The converter writes names into a script as they are, where a name such as </script> would end it.
        // It also measures its width only once, and flame.js does so again after a resize.
        return page.substring(0, begin).replace("\tconst canvasWidth", "\tlet canvasWidth")
                + page.substring(begin, end).replace("<", "\\x3c")
                + page.substring(end, close)
                + (base == null ? "" : before.html())
                + footer(base)
                + page.substring(close);
    }

    private List<Flame> sides(@Nullable Flame base) {
        return base == null ? List.of(this) : List.of(base, this);
    }

    /** A box shows only the start of its text, so a path that several passes share gets a box of its own. */
    private FlameGraph graph(Arguments arguments, NamePaths names, boolean inside, BoxTotals totals) {
        FlameGraph graph = new FlameGraph(arguments);
        for (Path path : paths(inside)) {
            CallStack boxes = new CallStack();
            List<String> titles = new ArrayList<>();
            for (Box box : path.boxes()) {
                List<String> pieces =
                        box.colour() == FlameStacks.ORANGE ? names.split(box.text()) : List.of(box.text());
                pieces.forEach(piece -> boxes.push(piece, box.colour()));
                titles.addAll(pieces);
            }
            graph.addSample(boxes, scaled(path));
            totals.add(titles, scaled(path));
        }
        return graph;
    }

    private String footer(@Nullable Flame base) throws IOException {
        String lines = Stream.concat(Stream.of(stacks.basis), notes(base).stream())
                .map(line -> "<div>" + escaped(line) + "</div>")
                .collect(joining());
        return "<div id='notes' data-kind='" + kind + "'>" + lines + "</div>\n<style>\n"
                + Resources.read(Flame.class, "flame.css") + "</style>\n<script type='module'>\n"
                + Resources.read(Flame.class, "flame.js") + "</script>\n";
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }
}
