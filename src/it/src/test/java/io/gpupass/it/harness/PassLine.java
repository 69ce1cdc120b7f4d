package io.gpupass.it.harness;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One {@code [GPU-PASS f#N]} line. Times are per frame; {@code device} is 1 where the line names none. */
public record PassLine(
        long frame,
        int frames,
        double spanMs,
        double occupancyMs,
        List<Item> entries,
        long droppedPasses,
        long droppedFrames,
        int device) {
    private static final Pattern LINE = Pattern.compile(
            "\\[GPU-PASS f#(\\d+)] frames=(\\d+) span=(\\d+\\.\\d{2,})ms/frame occupancy=(\\d+\\.\\d{2,})ms/frame"
                    + "(.*?)(?: \\| dropped: passes=(\\d+) frames=(\\d+))?(?: \\| device: (\\d+))?");
    private static final Pattern ITEM = Pattern.compile(" (.*) (\\d+\\.\\d{2,})ms x(\\d+\\.\\d+) ?");

    public record Item(String label, double ms, double passes) {}

    public static PassLine parse(String text) {
        Matcher line = match(LINE, text);
        List<Item> entries = Arrays.stream(line.group(5).split("\\|", -1))
                .skip(1)
                .map(item -> match(ITEM, item))
                .map(item ->
                        new Item(item.group(1), Double.parseDouble(item.group(2)), Double.parseDouble(item.group(3))))
                .toList();
        return new PassLine(
                Long.parseLong(line.group(1)),
                Integer.parseInt(line.group(2)),
                Double.parseDouble(line.group(3)),
                Double.parseDouble(line.group(4)),
                entries,
                optional(line.group(6), 0),
                optional(line.group(7), 0),
                (int) optional(line.group(8), 1));
    }

    /** Passes a frame, by label. */
    public Map<String, Double> passes() {
        return entries.stream().collect(Collectors.toMap(Item::label, Item::passes));
    }

    private static long optional(@Nullable String number, long absent) {
        return number == null ? absent : Long.parseLong(number);
    }

    private static Matcher match(Pattern pattern, String text) {
        Matcher matcher = pattern.matcher(text);
        if (!matcher.matches()) {
            throw new AssertionError("Not in the documented form: " + text);
        }
        return matcher;
    }
}
