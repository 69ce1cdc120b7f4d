package io.gpupass.cli;

import io.gpupass.analysis.read.Printed;
import io.gpupass.model.HitchReport;
import io.gpupass.model.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The lines of {@code top}. */
final class TopScreen {

    private static final int PLAIN_COLUMNS = 100;
    private static final String PASS_CAUSE = "pass ";
    private static final int MIN_ROWS_FOR_GRAPH = 16;
    private static final int MAX_STATUS_LINES = 4;

    private final BeanReading device;
    private final int columns;
    private final boolean styled;
    private final @Nullable FrameTimeGraph graph;

    private TopScreen(BeanReading device, int columns, @Nullable FrameTimeGraph graph) {
        this.device = device;
        this.columns = columns;
        this.graph = graph;
        styled = graph != null;
    }

    /** Returns plain text, with every pass under its whole name. */
    static List<String> plain(long pid, List<BeanReading> devices) {
        return lines(pid, devices, Integer.MAX_VALUE, device -> new TopScreen(device, PLAIN_COLUMNS, null));
    }

    /**
     * Returns what fits on a terminal.
     *
     * @param graphs by device number; this reading is added to them
     */
    static List<String> live(
            long pid, List<BeanReading> devices, Map<Integer, FrameTimeGraph> graphs, int columns, int rows) {
        return lines(pid, devices, rows, device -> {
            FrameTimeGraph graph =
                    graphs.computeIfAbsent(device.report().deviceNumber(), number -> new FrameTimeGraph());
            if (device.hasFrames()) {
                graph.add(
                        device.report().frame(),
                        device.report().frameMs() / device.report().frames());
            }
            return new TopScreen(device, columns, graph);
        });
    }

    private static List<String> lines(
            long pid, List<BeanReading> devices, int rows, Function<BeanReading, TopScreen> screen) {
        if (devices.isEmpty()) {
            return List.of("Process " + pid + " has no MXBean yet: it has not used Vulkan or OpenGL through LWJGL.");
        }
        List<String> lines = new ArrayList<>();
        for (BeanReading device : devices) {
            if (!lines.isEmpty()) {
                lines.add("");
            }
            lines.addAll(screen.apply(device).lines(pid, (rows + 1L) / devices.size() - 1, lines.isEmpty()));
        }
        return lines.subList(0, Math.min(lines.size(), Math.max(1, rows)));
    }

    /** Memory is that of all devices, so only the first shows it. */
    private List<String> lines(long pid, long rows, boolean withMemory) {
        Report report = device.report();
        TopTables tables = new TopTables(device, columns, styled);
        List<String> lines = new ArrayList<>();
        lines.add(tables.style("1", ("Process " + pid + "  " + Printed.line(report.device())).strip()));
        wrap(Printed.line(device.status())).forEach(line -> lines.add(tables.style("2", line)));
        List<String> memory = withMemory ? tables.memory(rows / 4) : List.of();
        if (!device.hasFrames()) {
            lines.addAll(memory);
            return lines;
        }
        lines.add("");
        lines.add("f#" + report.frame() + "  " + tables.style("1", "bound=" + Printed.line(report.bound())) + "  frame="
                + device.msPerFrame(report.frameMs()) + "ms  busy=" + device.msPerFrame(report.busyMs())
                + "ms  blocked=" + device.msPerFrame(report.blockedMs())
                + "ms");
        if (report.droppedPasses() + report.droppedFrames() > 0) {
            lines.add(tables.style(
                    "31", "dropped: passes=" + report.droppedPasses() + " frames=" + report.droppedFrames()));
        }
        lines.addAll(hitch(tables));
        if (graph != null && rows >= MIN_ROWS_FOR_GRAPH) {
            lines.addAll(graph.lines(columns));
        }
        lines.add("");
        List<String> cpu = tables.cpu((rows - lines.size() - memory.size()) / 3);
        long room = rows - lines.size() - 1 - cpu.size() - memory.size();
        // The draws may take what the passes do not need, and half of the room in any case.
        List<String> draws =
                tables.draws(Math.max(room / 2, room - device.report().entries().size()));
        lines.addAll(tables.passes(Math.max(2, room - draws.size())));
        lines.addAll(draws);
        lines.addAll(cpu);
        lines.addAll(memory);
        return lines;
    }

    private List<String> wrap(String sentences) {
        List<String> lines = new ArrayList<>();
        String rest = sentences;
        while (styled
                && rest.length() > columns
                && lines.size() < MAX_STATUS_LINES - 1
                && rest.lastIndexOf(' ', columns) > 0) {
            int cut = rest.lastIndexOf(' ', columns);
            lines.add(rest.substring(0, cut));
            rest = rest.substring(cut + 1);
        }
        lines.add(rest);
        return lines;
    }

    /** On a terminal, a cause that does not fit gets a line of its own, with the name that the table gives its pass. */
    private List<String> hitch(TopTables tables) {
        HitchReport hitch = device.hitch();
        if (hitch.frame() == 0) {
            return List.of("last hitch: none");
        }
        String head = "last hitch: f#" + hitch.frame() + " frame=" + Printed.ms(hitch.frameMs()) + "ms usual="
                + Printed.ms(hitch.usualMs()) + "ms";
        String cause = Printed.line(hitch.cause());
        String time = " " + Printed.ms(hitch.causeMs()) + "ms";
        String line = head + " cause=" + cause + time;
        if (!styled || line.length() <= columns) {
            return List.of(line);
        }
        String shortCause =
                cause.startsWith(PASS_CAUSE) ? PASS_CAUSE + tables.nameOf(cause.substring(PASS_CAUSE.length())) : cause;
        return List.of(head, "  cause=" + shortCause + time);
    }
}
