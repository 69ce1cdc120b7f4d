package io.gpupass.cli;

import static io.gpupass.cli.BeanReading.number;
import static io.gpupass.cli.BeanReading.text;
import static io.gpupass.cli.BeanReading.whole;

import io.gpupass.analysis.Printed;
import io.gpupass.support.Columns;
import java.util.ArrayList;
import java.util.List;
import javax.management.openmbean.CompositeData;

/** The lines of {@code top}. */
final class TopScreen {
    private static final int MAX_BAR_CELLS = 30;
    private static final int MAX_STATUS_LINES = 4;
    private static final String EIGHTHS = " \u258f\u258e\u258d\u258c\u258b\u258a\u2589";

    private final BeanReading device;
    private final int columns;
    private final boolean styled;

    private TopScreen(BeanReading device, int columns, boolean styled) {
        this.device = device;
        this.columns = columns;
        this.styled = styled;
    }

    static List<String> lines(long pid, List<BeanReading> devices, int columns, int rows, boolean styled) {
        if (devices.isEmpty()) {
            return List.of("Process " + pid + " has no MXBean yet: it has not used Vulkan through LWJGL.");
        }
        List<String> lines = new ArrayList<>();
        for (BeanReading device : devices) {
            if (!lines.isEmpty()) {
                lines.add("");
            }
            lines.addAll(new TopScreen(device, columns, styled).lines(pid, (rows + 1L) / devices.size() - 1));
        }
        return lines.subList(0, Math.min(lines.size(), Math.max(1, rows)));
    }

    private List<String> lines(long pid, long rows) {
        CompositeData report = device.report();
        List<String> lines = new ArrayList<>();
        lines.add(style("1", ("Process " + pid + "  " + text(report, "device")).strip()));
        wrap(Printed.line(device.status())).forEach(line -> lines.add(style("2", line)));
        if (!device.hasFrames()) {
            return lines;
        }
        lines.add("");
        lines.add("f#" + whole(report, "frame") + "  " + style("1", "bound=" + text(report, "bound")) + "  frame="
                + ms(report, "frameMs") + "ms  busy=" + ms(report, "busyMs") + "ms  blocked=" + ms(report, "blockedMs")
                + "ms");
        if (whole(report, "droppedPasses") + whole(report, "droppedFrames") > 0) {
            lines.add(style(
                    "31",
                    "dropped: passes=" + whole(report, "droppedPasses") + " frames=" + whole(report, "droppedFrames")));
        }
        lines.add("last hitch: " + hitch());
        lines.add("");
        lines.addAll(table(Math.max(2, rows - lines.size() - 1)));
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

    private String hitch() {
        CompositeData hitch = device.hitch();
        return whole(hitch, "frame") == 0
                ? "none"
                : "f#" + whole(hitch, "frame") + " frame=" + Printed.ms(number(hitch, "frameMs")) + "ms usual="
                        + Printed.ms(number(hitch, "usualMs")) + "ms cause=" + text(hitch, "cause") + " "
                        + Printed.ms(number(hitch, "causeMs")) + "ms";
    }

    private List<String> table(long room) {
        List<CompositeData> entries = device.entries();
        int shown = entries.size() <= room ? entries.size() : (int) room - 1;
        int cells = Math.min(MAX_BAR_CELLS, columns / 4);
        Columns table = new Columns(List.of("ms/frame", "exclusive", "p99", "passes", " ".repeat(cells + 2) + "pass"));
        for (CompositeData entry : entries.subList(0, shown)) {
            double share = number(entry, "totalMs") / number(entries.get(0), "totalMs");
            table.add(List.of(
                    ms(entry, "totalMs"),
                    ms(entry, "exclusiveMs"),
                    Printed.ms(number(entry, "p99Ms")),
                    "x" + Printed.decimal(device.perFrame(entry, "passes"), 1),
                    style("36", bar(share, cells)) + "  " + text(entry, "label")));
        }
        List<String> lines = table.lines();
        lines.set(0, style("1", lines.get(0)));
        if (shown < entries.size()) {
            lines.add("and " + (entries.size() - shown) + " more; --once shows all");
        }
        return lines;
    }

    private String bar(double share, int cells) {
        int eighths = (int) Math.max(1, Math.round(8 * cells * share));
        String bar = styled
                ? "\u2588".repeat(eighths / 8)
                        + EIGHTHS.substring(eighths % 8, eighths % 8 + 1).strip()
                : "#".repeat((eighths + 7) / 8);
        return bar + " ".repeat(Math.max(0, cells - bar.length()));
    }

    private String ms(CompositeData totals, String item) {
        return Printed.ms(device.perFrame(totals, item));
    }

    private String style(String code, String text) {
        return styled && System.getenv("NO_COLOR") == null ? "\033[" + code + "m" + text + "\033[0m" : text;
    }
}
