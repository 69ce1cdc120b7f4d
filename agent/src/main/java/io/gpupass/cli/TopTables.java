package io.gpupass.cli;

import io.gpupass.analysis.read.Printed;
import io.gpupass.model.CpuReport;
import io.gpupass.model.DrawReport;
import io.gpupass.model.MemoryReport;
import io.gpupass.model.Report;
import io.gpupass.model.Sizes;
import io.gpupass.support.Columns;
import io.gpupass.support.ShortNames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.UnaryOperator;
import org.jline.utils.AttributedString;

/** The tables of {@code top}: the passes, the costliest draws and the render thread. Each is given the number of rows that it may fill. */
final class TopTables {
    private static final int MAX_BAR_CELLS = 30;
    private static final int MIN_BAR_CELLS = 6;

    /** The four columns of numbers before the bar take this much, with times of up to 999 ms. */
    private static final int NUMBER_CHARS = 38;

    private static final int MAX_DRAWS = 5;
    private static final int MAX_SITES = 5;
    private static final String EIGHTHS = " \u258f\u258e\u258d\u258c\u258b\u258a\u2589";

    /** The time a frame of one entry of the {@code [GPU-DRAW]} line. */
    private record DrawCost(String pass, String label, double ms) {}

    private final BeanReading device;
    private final int columns;
    private final boolean styled;
    private final UnaryOperator<String> passName;

    TopTables(BeanReading device, int columns, boolean styled) {
        this.device = device;
        this.columns = columns;
        this.styled = styled;
        passName = shortener(
                device.report().entries().stream()
                        .map(entry -> Printed.line(entry.label()))
                        .toList(),
                columns - NUMBER_CHARS - MIN_BAR_CELLS - 2);
    }

    /** Returns the name under which the table shows this pass. */
    String nameOf(String label) {
        return passName.apply(label);
    }

    List<String> passes(long room) {
        List<Report.Entry> entries = device.report().entries();
        int shown = entries.size() <= room ? entries.size() : (int) room - 1;
        int nameCells = styled
                ? entries.stream()
                        .limit(shown)
                        .mapToInt(entry -> width(nameOf(Printed.line(entry.label()))))
                        .max()
                        .orElse(0)
                : 0;
        int cells = Math.max(1, Math.min(Math.min(MAX_BAR_CELLS, columns / 4), columns - NUMBER_CHARS - 2 - nameCells));
        Columns table = new Columns(List.of("ms/frame", "exclusive", "p99", "passes", " ".repeat(cells + 2) + "pass"));
        for (Report.Entry entry : entries.subList(0, shown)) {
            double share = entry.totalMs() / entries.get(0).totalMs();
            table.add(List.of(
                    device.msPerFrame(entry.totalMs()),
                    device.msPerFrame(entry.exclusiveMs()),
                    Printed.ms(entry.p99Ms()),
                    "x"
                            + Printed.decimal(
                                    (double) entry.passes() / device.report().frames(), 1),
                    style("36", bar(share, cells)) + "  " + nameOf(Printed.line(entry.label()))));
        }
        List<String> lines = table.lines();
        lines.set(0, style("1", lines.get(0)));
        if (shown < entries.size()) {
            lines.add("and " + (entries.size() - shown) + " more; --once shows all");
        }
        return lines;
    }

    List<String> draws(long room) {
        List<DrawCost> draws = device.draws().passes().stream()
                .flatMap(pass -> pass.entries().stream()
                        .filter(entry -> !entry.label().equals(DrawReport.PASS_ITSELF))
                        .map(entry -> new DrawCost(
                                Printed.line(pass.label()),
                                Printed.line(entry.label()),
                                entry.totalMs() / device.draws().frames())))
                .sorted(Comparator.comparingDouble(DrawCost::ms).reversed())
                .limit(Math.max(0, Math.min(MAX_DRAWS, room - 2)))
                .toList();
        if (draws.isEmpty()) {
            return List.of();
        }
        int cells = (columns - "ms/frame  ".length() - " in ".length()) / 2;
        UnaryOperator<String> label =
                shortener(draws.stream().map(DrawCost::label).toList(), cells);
        Columns table = new Columns(List.of("ms/frame", "costliest draws"));
        draws.forEach(draw -> table.add(List.of(
                Printed.ms(draw.ms()), label.apply(draw.label()) + style("2", " in " + nameOf(draw.pass())))));
        List<String> lines = table.lines();
        lines.set(0, style("1", lines.get(0)));
        lines.add(0, "");
        return lines;
    }

    List<String> cpu(long room) {
        CpuReport cpu = device.cpu();
        if (cpu.samples() == 0 || room < 2) {
            return List.of();
        }
        DoubleFunction<String> ms = totalMs -> Printed.ms(totalMs / cpu.frames());
        Columns table = new Columns(List.of(
                "ms/frame",
                "render thread: java=" + ms.apply(cpu.javaMs()) + "ms driver=" + ms.apply(cpu.driverMs())
                        + "ms waiting=" + ms.apply(cpu.waitingMs()) + "ms"));
        cpu.entries().stream()
                .limit(Math.min(MAX_SITES, room - 2))
                .forEach(entry -> table.add(List.of(ms.apply(entry.totalMs()), Printed.line(entry.label()))));
        List<String> lines = table.lines();
        lines.set(0, style("1", lines.get(0)));
        lines.add(0, "");
        return lines;
    }

    /** Returns the totals of GPU memory, and the sites that grow or are largest. */
    List<String> memory(long room) {
        MemoryReport memory = device.memory();
        if (!memory.tracked()) {
            return List.of();
        }
        String heading = "memory: live=" + Sizes.mb(memory.liveBytes()) + " peak=" + Sizes.mb(memory.peakBytes())
                + " objects=" + memory.liveObjects() + memory.hostAndDriver();
        List<List<String>> rows = memory.sites().stream()
                .sorted(Comparator.comparing(site -> !site.growing()))
                .limit(Math.max(0, Math.min(MAX_SITES, room - 3)))
                .map(site -> List.of(
                        Sizes.mb(site.liveBytes()),
                        Printed.count(site.liveObjects()),
                        Printed.line(site.kind()),
                        (site.growing() ? style("31", "growing: ") : "") + Printed.line(site.site())))
                .toList();
        List<String> lines = new ArrayList<>(List.of(""));
        lines.addAll(Columns.titled(style("1", heading), List.of("live", "objects", "kind", "site"), rows));
        return lines;
    }

    /**
     * Shortens names to fit a terminal, and keeps them distinct. Chinese and Japanese characters take two cells each.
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

    String style(String code, String text) {
        return styled ? LiveScreen.style(code, text) : text;
    }
}
