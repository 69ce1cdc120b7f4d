package io.gpupass.analysis.flame;

import io.gpupass.analysis.JsonWriters;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The width of each box in a base's graph. The converter's difference has only a box's own change, which can rise while
 * the box as a whole shrinks.
 */
final class BoxTotals {
    private record Total(int id, long amount) {}

    /** A key is the id of the box below, a space and the box's title. The root's key is empty. */
    private final Map<String, Total> totals = new LinkedHashMap<>();

    /** Adds an amount to the root, and to each box that these titles lead through. */
    void add(List<String> titles, long amount) {
        int below = addTo("", amount);
        for (String title : titles) {
            below = addTo(below + " " + title, amount);
        }
    }

    private int addTo(String key, long amount) {
        Total before = totals.getOrDefault(key, new Total(totals.size(), 0));
        totals.put(key, new Total(before.id, before.amount + amount));
        return before.id;
    }

    /** Returns the element that flame.js reads. */
    String html() {
        return "<script id='base' type='application/json'>" + JsonWriters.forScript(totals) + "</script>\n";
    }
}
