package io.gpupass.cli;

import io.gpupass.analysis.read.Printed;
import io.gpupass.model.CpuReport;
import io.gpupass.model.DrawReport;
import io.gpupass.model.MemoryReport;
import io.gpupass.model.Report;
import io.gpupass.model.Sizes;
import io.gpupass.support.Columns;
import io.gpupass.support.ShortNames;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jline.utils.AttributedString;

/** The tables of {@code top}. Each is given the number of rows that it may fill. */
final class TopTables {
    // The parameters of a terminal's escape sequences for weights and colours.
    static final int BOLD = 1;
    static final int FAINT = 2;
    static final int RED = 31;
    private static final int CYAN = 36;

    private static final int MAX_BAR_CELLS = 30;
    private static final int MIN_BAR_CELLS = 6;

    /** The four columns of numbers before the bar take this much, with times of up to 999 ms. */
    private static final int NUMBER_CHARS = 38;

    /** The tables below that of the passes have this many entries at most. */
    private static final int MAX_ENTRIES = 5;

    private static final String EIGHTHS = " \u258f\u258e\u258d\u258c\u258b\u258a\u2589";

    /** The time of one entry of the {@code [GPU-DRAW]} line. */
    private record DrawCost(String pass, String label, double totalMs) {}

    private final BeanReading device;
    private final int columns;
    private final boolean styled;
    private final UnaryOperator<String> passName;

    TopTables(BeanReading device, int columns, boolean styled) {
        this.device = device;
        this.columns = columns;
        this.styled = styled;
        Stream<String> labels = device.report().entries().stream().map(Report.Entry::label);
        passName = shortener(labels, columns - NUMBER_CHARS - MIN_BAR_CELLS - 2);
    }

    /** Returns the name under which the table shows this pass. */
    String nameOf(String label) {
        return passName.apply(label);
    }

    List<String> passes(int room) {
        Report report = device.report();
        List<Report.Entry> all = report.entries();
        List<Report.Entry> shown = all.size() <= room ? all : all.subList(0, room - 1);
        int nameCells = 0;
        for (Report.Entry entry : shown) {
            nameCells = styled ? Math.max(nameCells, width(nameOf(entry.label()))) : 0;
        }
        int cells = Math.max(1, Math.min(Math.min(MAX_BAR_CELLS, columns / 4), columns - NUMBER_CHARS - 2 - nameCells));
        Columns table = new Columns(List.of("ms/frame", "exclusive", "p99", "passes", " ".repeat(cells + 2) + "pass"));
        for (Report.Entry entry : shown) {
            String bar = bar(entry.totalMs() / all.get(0).totalMs(), cells);
            table.add(List.of(
                    device.msPerFrame(entry.totalMs()),
                    device.msPerFrame(entry.exclusiveMs()),
                    Printed.ms(entry.p99Ms()),
                    "x" + Printed.decimal((double) entry.passes() / report.frames(), 1),
                    style(CYAN, bar) + "  " + nameOf(entry.label())));
        }
        List<String> lines = table.lines();
        lines.set(0, style(BOLD, lines.get(0)));
        if (shown.size() < all.size()) {
            lines.add("and " + (all.size() - shown.size()) + " more; --once shows all");
        }
        return lines;
    }

    List<String> draws(int room) {
        DrawReport report = device.draws();
        List<DrawCost> draws = report.passes().stream()
                .flatMap(pass -> pass.entries().stream()
                        .filter(entry -> !entry.label().equals(DrawReport.PASS_ITSELF))
                        .map(entry -> new DrawCost(pass.label(), entry.label(), entry.totalMs())))
                .sorted(Comparator.comparingDouble(DrawCost::totalMs).reversed())
                .limit(entriesIn(room - 2))
                .toList();
        int cells = (columns - "ms/frame  ".length() - " in ".length()) / 2;
        UnaryOperator<String> label = shortener(draws.stream().map(DrawCost::label), cells);
        Columns table = new Columns(List.of("ms/frame", "costliest draws"));
        for (DrawCost draw : draws) {
            String name = label.apply(draw.label()) + style(FAINT, " in " + nameOf(draw.pass()));
            table.add(List.of(Printed.ms(draw.totalMs() / report.frames()), name));
        }
        return draws.isEmpty() ? List.of() : section(table.lines());
    }

    List<String> cpu(int room) {
        CpuReport cpu = device.cpu();
        if (cpu.samples() == 0 || room < 2) {
            return List.of();
        }
        DoubleFunction<String> ms = totalMs -> Printed.ms(totalMs / cpu.frames());
        String head = "render thread: java=" + ms.apply(cpu.javaMs()) + "ms driver=" + ms.apply(cpu.driverMs())
                + "ms waiting=" + ms.apply(cpu.waitingMs()) + "ms";
        Columns table = new Columns(List.of("ms/frame", head));
        cpu.entries().stream()
                .limit(entriesIn(room - 2))
                .forEach(entry -> table.add(List.of(ms.apply(entry.totalMs()), Printed.line(entry.label()))));
        return section(table.lines());
    }

    /** Returns the totals of GPU memory, and the sites that grow or are largest. */
    List<String> memory(int room) {
        MemoryReport memory = device.memory();
        if (!memory.tracked()) {
            return List.of();
        }
        String heading = "memory: live=" + Sizes.mb(memory.liveBytes()) + " peak=" + Sizes.mb(memory.peakBytes())
                + " objects=" + memory.liveObjects() + memory.hostAndDriver();
        List<List<String>> rows = memory.sites().stream()
                .sorted(Comparator.comparing(site -> !site.growing()))
                .limit(entriesIn(room - 3))
                .map(site -> List.of(
                        Sizes.mb(site.liveBytes()),
                        Printed.count(site.liveObjects()),
                        Printed.line(site.kind()),
                        (site.growing() ? style(RED, "growing: ") : "") + Printed.line(site.site())))
                .toList();
        return section(Columns.titled(heading, List.of("live", "objects", "kind", "site"), rows));
    }

    private static int entriesIn(int rows) {
        return Math.max(0, Math.min(MAX_ENTRIES, rows));
    }

    /** Makes the first line bold, and puts an empty one before it. */
    private List<String> section(List<String> lines) {
        lines.set(0, style(BOLD, lines.get(0)));
        lines.add(0, "");
        return lines;
    }

    /**
     * Returns what makes these names safe to print. On a terminal it also shortens them to fit, and keeps them distinct.
     * Chinese and Japanese characters take two cells each.
     */
    private UnaryOperator<String> shortener(Stream<String> names, int cells) {
        List<String> safe = names.map(Printed::line).toList();
        double charsInCell = 1;
        for (String name : safe) {
            charsInCell = Math.min(charsInCell, (name.length() + 1.0) / (width(name) + 1));
        }
        Map<String, String> texts = styled ? ShortNames.of(safe, (int) (cells * charsInCell)) : Map.of();
        return name -> texts.getOrDefault(Printed.line(name), Printed.line(name));
    }

    private static int width(String text) {
        return new AttributedString(text).columnLength();
    }

    private String bar(double share, int cells) {
        int eighths = (int) Math.max(1, Math.round(8 * cells * share));
        String rest = String.valueOf(EIGHTHS.charAt(eighths % 8)).strip();
        String bar = styled ? "\u2588".repeat(eighths / 8) + rest : "#".repeat((eighths + 7) / 8);
        return bar + " ".repeat(Math.max(0, cells - bar.length()));
    }

    String style(int code, String text) {
        return styled && System.getenv("NO_COLOR") == null ? "\033[" + code + "m" + text + "\033[0m" : text;
    }
}
