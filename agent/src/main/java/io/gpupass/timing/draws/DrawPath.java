package io.gpupass.timing.draws;

import io.gpupass.model.DrawNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * What the nodes from the pass down to one node say of its draws. A text is empty where there is none.
 *
 * @param methods from the outermost inwards
 * @param places the {@code File.java:41} of each method. It is empty for draws that come from several lines.
 * @param queued true if a {@code batch=} method queued the draws
 */
public record DrawPath(List<String> methods, List<String> places, String tag, boolean queued, String pipeline) {
    static DrawPath of(DrawNode leaf) {
        List<String> methods = new ArrayList<>();
        List<String> places = new ArrayList<>();
        String tag = "";
        boolean queued = false;
        String pipeline = "";
        for (DrawNode node = leaf; !node.isRoot(); node = node.parent()) {
            switch (node.kind()) {
                case METHOD -> methods.add(node.text());
                case TAG, TAGS -> tag = tag.isEmpty() ? node.text() : tag;
                case BATCH -> queued = true;
                case PIPELINE -> pipeline = node.text();
                case LINES -> places.addAll(List.of(node.text().split(";", -1)));
                case PASS -> {}
            }
        }
        Collections.reverse(methods);
        return new DrawPath(
                methods,
                places.size() == methods.size() ? places : Collections.nCopies(methods.size(), ""),
                tag,
                queued,
                pipeline);
    }

    private String withLine(int index) {
        String place = places.get(index);
        return methods.get(index) + (place.contains(":") ? place.substring(place.lastIndexOf(':')) : "");
    }

    /** Maps each method that has a line to {@code Class.method:41}, outermost first. */
    Map<String, String> lines() {
        Map<String, String> lines = new LinkedHashMap<>();
        IntStream.range(0, methods.size())
                .filter(i -> !places.get(i).isEmpty())
                .forEach(i -> lines.put(methods.get(i), withLine(i)));
        return lines;
    }

    /** Gives the text and the kind of each box that a flame graph has above the pass. */
    public void forEachBox(boolean lines, BiConsumer<String, DrawNode.Kind> box) {
        for (int i = 0; i < methods.size(); i++) {
            box.accept(lines ? withLine(i) : methods.get(i), DrawNode.Kind.METHOD);
        }
        if (!tag.isEmpty()) {
            box.accept(tag, DrawNode.Kind.TAG);
        }
        if (!pipeline.isEmpty()) {
            box.accept(pipeline, DrawNode.Kind.PIPELINE);
        }
    }
}
