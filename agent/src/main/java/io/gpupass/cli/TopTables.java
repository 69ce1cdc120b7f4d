package io.gpupass.cli;

import static io.gpupass.cli.BeanReading.number;
import static io.gpupass.cli.BeanReading.text;

import io.gpupass.analysis.Printed;
import io.gpupass.support.Columns;
import io.gpupass.support.ShortNames;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import javax.management.openmbean.CompositeData;
import org.jline.utils.AttributedString;

/** The tables of {@code top}: the passes, and the costliest draws. Each takes the rows it may fill. */
final class TopTables {
    private static final int MAX_BAR_CELLS = 30;
    private static final int MIN_BAR_CELLS = 6;

    /** The four columns of numbers before the bar take this much, with times of up to 999 ms. */
    private static final int NUMBER_CHARS = 38;

    private static final int MAX_DRAWS = 5;
    private static final String EIGHTHS = " \u258f\u258e\u258d\u258c\u258b\u258a\u2589";

    private final BeanReading device;
    private final int columns;
    private final boolean styled;
    private final UnaryOperator<String> passName;

    TopTables(BeanReading device, int columns, boolean styled) {
        this.device = device;
        this.columns = columns;
        this.styled = styled;
        passName = shortener(
                device.entries().stream().map(entry -> text(entry, "label")).toList(),
                columns - NUMBER_CHARS - MIN_BAR_CELLS - 2);
    }

    /** Returns the name under which the table shows this pass. */
    String nameOf(String label) {
        return passName.apply(label);
    }

    List<String> passes(long room) {
        List<CompositeData> entries = device.entries();
        int shown = entries.size() <= room ? entries.size() : (int) room - 1;
        int nameCells = styled
                ? entries.stream()
                        .limit(shown)
                        .mapToInt(entry -> width(nameOf(text(entry, "label"))))
                        .max()
                        .orElse(0)
                : 0;
        int cells = Math.max(1, Math.min(Math.min(MAX_BAR_CELLS, columns / 4), columns - NUMBER_CHARS - 2 - nameCells));
        Columns table = new Columns(List.of("ms/frame", "exclusive", "p99", "passes", " ".repeat(cells + 2) + "pass"));
        for (CompositeData entry : entries.subList(0, shown)) {
            double share = number(entry, "totalMs") / number(entries.get(0), "totalMs");
            table.add(List.of(
                    device.msPerFrame(entry, "totalMs"),
                    device.msPerFrame(entry, "exclusiveMs"),
                    Printed.ms(number(entry, "p99Ms")),
                    "x" + Printed.decimal(device.perFrame(entry, "passes"), 1),
                    style("36", bar(share, cells)) + "  " + nameOf(text(entry, "label"))));
        }
        List<String> lines = table.lines();
        lines.set(0, style("1", lines.get(0)));
        if (shown < entries.size()) {
            lines.add("and " + (entries.size() - shown) + " more; --once shows all");
        }
        return lines;
    }

    List<String> draws(long room) {
        List<BeanReading.DrawCost> draws = device.draws().stream()
                .limit(Math.max(0, Math.min(MAX_DRAWS, room - 2)))
                .toList();
        if (draws.isEmpty()) {
            return List.of();
        }
        int cells = (columns - "ms/frame  ".length() - " in ".length()) / 2;
        UnaryOperator<String> label =
                shortener(draws.stream().map(BeanReading.DrawCost::label).toList(), cells);
        Columns table = new Columns(List.of("ms/frame", "costliest draws"));
        draws.forEach(draw -> table.add(List.of(
                Printed.ms(draw.ms()), label.apply(draw.label()) + style("2", " in " + nameOf(draw.pass())))));
        List<String> lines = table.lines();
        lines.set(0, style("1", lines.get(0)));
        lines.add(0, "");
        return lines;
    }

    /**
     * On a terminal a name keeps what tells it from the others. Chinese and Japanese characters take two cells each.
     */
    private UnaryOperator<String> shortener(List<String> names, int cells) {
        if (!styled) {
            return name -> name;
        }
        double charsInCell = names.stream()
                .mapToDouble(name -> (name.length() + 1.0) / (width(name) + 1))
                .min()
                .orElse(1);
        Map<String, String> texts = ShortNames.of(names, (int) (cells * Math.min(1, charsInCell)));
        return name -> texts.getOrDefault(name, name);
    }

    private static int width(String text) {
        return new AttributedString(text).columnLength();
    }

    private String bar(double share, int cells) {
        int eighths = (int) Math.max(1, Math.round(8 * cells * share));
        String bar = styled
                ? "\u2588".repeat(eighths / 8)
                        + EIGHTHS.substring(eighths % 8, eighths % 8 + 1).strip()
                : "#".repeat((eighths + 7) / 8);
        return bar + " ".repeat(Math.max(0, cells - bar.length()));
    }

    private String style(String code, String text) {
        return styled ? LiveScreen.style(code, text) : text;
    }
}
