package io.gpupass.analysis.flame;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.gpupass.analysis.JsonWriters;
import io.gpupass.analysis.NamePaths;
import io.gpupass.analysis.Resources;
import io.gpupass.analysis.flame.FlameStacks.Box;
import io.gpupass.model.Report;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import one.convert.Arguments;
import one.convert.CallStack;
import one.convert.FlameGraph;
import org.jspecify.annotations.Nullable;

/** Writes the flame graph of one run's stacks, by themselves or against those of an earlier run. */
public record Flame(FlameStacks run, @Nullable FlameStacks base) {
    /** In the converter's page, the names stand between these two lines. */
    private static final String NAMES_BEGIN = "\nconst cpool = [";

    private static final String NAMES_END = "\nunpack(cpool);";

    /** The width of a box with all that stands on it, and a number by which the boxes above it refer to it. */
    private record Total(int id, long amount) {}

    /** Returns sentences that say what the graph leaves out. */
    public List<String> notes() {
        List<String> notes = run.notes();
        if (base != null) {
            notes.addAll(base.notes());
            if (!base.summary.device().title().equals(run.summary.device().title())) {
                notes.add("The devices differ, so a change may not be the program's.");
            }
        }
        return notes;
    }

    /** With a base, each line has the base's amount and then this run's, as other tools read a difference. */
    public String collapsed() {
        List<FlameStacks> sides = sides();
        Map<String, long[]> amounts = new TreeMap<>();
        for (FlameStacks side : sides) {
            side.amounts.forEach((boxes, amount) -> {
                // A semicolon in a name becomes a colon, so that the name stays one box.
                String stack = shown(boxes).stream()
                        .map(box -> box.text().replace(';', ':'))
                        .collect(joining(";"));
                amounts.computeIfAbsent(stack, any -> new long[sides.size()])[sides.indexOf(side)] += amount;
            });
        }
        StringBuilder text = new StringBuilder();
        amounts.forEach((stack, ofSides) -> {
            text.append(stack);
            for (long amount : ofSides) {
                BigDecimal number = BigDecimal.valueOf(amount, run.kind.decimals());
                text.append(' ').append(number.stripTrailingZeros().toPlainString());
            }
            text.append('\n');
        });
        return text.toString();
    }

    /** If only one side has draws, all of them would seem to have come or gone. Then the passes are compared. */
    private List<Box> shown(List<Box> boxes) {
        return base == null || (base.measured && run.measured) ? boxes : boxes.subList(0, 1);
    }

    public String html() throws IOException {
        Arguments arguments = new Arguments();
        arguments.title = escaped(run.kind.title + ": " + run.file() + (base == null ? "" : " against " + base.file()));
        FlameGraph graph = graph(run, arguments, new LinkedHashMap<>());
        String baseScript = "";
        if (base != null) {
            // The converter's difference has only a box's own change, which can rise while the box as a whole shrinks.
            Map<String, Total> totals = new LinkedHashMap<>();
            graph.diff(graph(base, arguments, totals));
            baseScript = "<script id='base' type='application/json'>" + JsonWriters.forScript(totals) + "</script>\n";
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
                + baseScript
                + footer()
                + page.substring(close);
    }

    private List<FlameStacks> sides() {
        return base == null ? List.of(run) : List.of(base, run);
    }

    /** A box shows only the start of its text, so a path that several passes share gets a box of its own. */
    private FlameGraph graph(FlameStacks side, Arguments arguments, Map<String, Total> totals) {
        NamePaths names = new NamePaths(sides().stream()
                .flatMap(each -> each.summary.report().entries().stream())
                .map(Report.Entry::label)
                .toList());
        FlameGraph graph = new FlameGraph(arguments);
        side.amounts.forEach((boxes, amount) -> {
            CallStack stack = new CallStack();
            int below = addTo(totals, "", amount);
            for (Box box : shown(boxes)) {
                for (String title :
                        box.colour() == FlameStacks.ORANGE ? names.split(box.text()) : List.of(box.text())) {
                    stack.push(title, box.colour());
                    below = addTo(totals, below + " " + title, amount);
                }
            }
            graph.addSample(stack, amount);
        });
        return graph;
    }

    /** Returns the box's id. A key is the id of the box below, a space and the title. The root's key is empty. */
    private static int addTo(Map<String, Total> totals, String key, long amount) {
        Total before = totals.getOrDefault(key, new Total(totals.size(), 0));
        totals.put(key, new Total(before.id, before.amount + amount));
        return before.id;
    }

    private String footer() throws IOException {
        String lines = Stream.concat(Stream.of(run.basis), notes().stream())
                .map(line -> "<div>" + escaped(line) + "</div>")
                .collect(joining());
        return "<div id='notes' data-kind='" + run.kind + "'>" + lines + "</div>\n<style>\n"
                + Resources.read(Flame.class, "flame.css") + "</style>\n<script type='module'>\n"
                + Resources.read(Flame.class, "flame.js") + "</script>\n";
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }
}
