package io.gpupass.cli;

import io.gpupass.analysis.read.Printed;
import io.gpupass.model.HitchReport;
import io.gpupass.model.Report;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The lines of {@code top}: what fits on a terminal or, without one, plain text with every pass under its whole name. */
final class TopScreen {
    private static final int PLAIN_COLUMNS = 100;
    private static final String PASS_CAUSE = "pass ";
    private static final int MIN_ROWS_FOR_GRAPH = 16;
    private static final int MAX_STATUS_LINES = 4;

    private final long pid;
    private final @Nullable LiveScreen live;
    private final Map<Integer, FrameTimeGraph> graphs = new HashMap<>();
    private int columns = PLAIN_COLUMNS;

    TopScreen(long pid, @Nullable LiveScreen live) {
        this.pid = pid;
        this.live = live;
    }

    List<String> lines(List<BeanReading> devices) {
        if (devices.isEmpty()) {
            return List.of("Process " + pid + " has no MXBean yet: it has not used Vulkan or OpenGL through LWJGL.");
        }
        columns = live == null ? PLAIN_COLUMNS : live.columns();
        int rows = live == null ? Integer.MAX_VALUE : live.rows();
        List<String> lines = new ArrayList<>();
        for (BeanReading device : devices) {
            if (!lines.isEmpty()) {
                lines.add("");
            }
            lines.addAll(lines(device, rows / devices.size() - 1, lines.isEmpty()));
        }
        // The cursor needs the last row.
        return lines.subList(0, Math.min(lines.size(), Math.max(1, rows - 1)));
    }

    /** Memory is that of all devices, so only the first shows it. */
    private List<String> lines(BeanReading device, int rows, boolean withMemory) {
        Report report = device.report();
        TopTables tables = new TopTables(device, columns, live != null);
        List<String> lines = new ArrayList<>();
        lines.add(tables.style(TopTables.BOLD, ("Process " + pid + "  " + Printed.line(report.device())).strip()));
        wrap(Printed.line(device.status())).forEach(line -> lines.add(tables.style(TopTables.FAINT, line)));
        List<String> memory = withMemory ? tables.memory(rows / 4) : List.of();
        if (!device.hasFrames()) {
            lines.addAll(memory);
            return lines;
        }
        lines.add("");
        lines.add("f#" + report.frame() + "  " + tables.style(TopTables.BOLD, "bound=" + Printed.line(report.bound()))
                + "  frame=" + device.msPerFrame(report.frameMs()) + "ms  busy=" + device.msPerFrame(report.busyMs())
                + "ms  blocked=" + device.msPerFrame(report.blockedMs()) + "ms");
        if (report.droppedPasses() + report.droppedFrames() > 0) {
            lines.add(tables.style(
                    TopTables.RED, "dropped: passes=" + report.droppedPasses() + " frames=" + report.droppedFrames()));
        }
        lines.addAll(hitch(device.hitch(), tables));
        FrameTimeGraph graph = graphs.computeIfAbsent(report.deviceNumber(), number -> new FrameTimeGraph());
        graph.add(report.frame(), report.frameMs() / report.frames());
        if (live != null && rows >= MIN_ROWS_FOR_GRAPH) {
            lines.addAll(graph.lines(columns));
        }
        lines.add("");
        List<String> cpu = tables.cpu((rows - lines.size() - memory.size()) / 3);
        int room = rows - lines.size() - 1 - cpu.size() - memory.size();
        // The draws may take what the passes do not need, and half of the room in any case.
        List<String> draws =
                tables.draws(Math.max(room / 2, room - report.entries().size()));
        lines.addAll(tables.passes(Math.max(2, room - draws.size())));
        lines.addAll(draws);
        lines.addAll(cpu);
        lines.addAll(memory);
        return lines;
    }

    private List<String> wrap(String sentences) {
        List<String> lines = new ArrayList<>();
        String rest = sentences;
        while (!fits(rest) && lines.size() < MAX_STATUS_LINES - 1 && rest.lastIndexOf(' ', columns) > 0) {
            int cut = rest.lastIndexOf(' ', columns);
            lines.add(rest.substring(0, cut));
            rest = rest.substring(cut + 1);
        }
        lines.add(rest);
        return lines;
    }

    /** A cause that does not fit gets a line of its own, with the name that the table gives its pass. */
    private List<String> hitch(HitchReport hitch, TopTables tables) {
        if (hitch.frame() == 0) {
            return List.of("last hitch: none");
        }
        String head = "last hitch: f#" + hitch.frame() + " frame=" + Printed.ms(hitch.frameMs()) + "ms usual="
                + Printed.ms(hitch.usualMs()) + "ms";
        String cause = Printed.line(hitch.cause());
        String time = " " + Printed.ms(hitch.causeMs()) + "ms";
        String line = head + " cause=" + cause + time;
        String shortCause =
                cause.startsWith(PASS_CAUSE) ? PASS_CAUSE + tables.nameOf(cause.substring(PASS_CAUSE.length())) : cause;
        return fits(line) ? List.of(line) : List.of(head, "  cause=" + shortCause + time);
    }

    private boolean fits(String line) {
        return live == null || line.length() <= columns;
    }
}
