package io.gpupass.timing.draws;

import io.gpupass.model.DrawNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

    /** Returns one of the methods as {@code Class.method:41}, or without a line if it has none. */
    public String withLine(int index) {
        String place = places.get(index);
        return methods.get(index) + place.substring(place.contains(":") ? place.lastIndexOf(':') : place.length());
    }

    /** Maps each method that has a line to {@code Class.method:41}, outermost first. */
    Map<String, String> lines() {
        Map<String, String> lines = new LinkedHashMap<>();
        IntStream.range(0, methods.size())
                .filter(i -> !places.get(i).isEmpty())
                .forEach(i -> lines.put(methods.get(i), withLine(i)));
        return lines;
    }

    /** Returns one of the methods as {@code Class.method(File.java:41)}. */
    public String site(int index) {
        return methods.get(index) + (places.get(index).isEmpty() ? "" : "(" + places.get(index) + ")");
    }

    /** Returns the boxes of the flame graph above the pass. */
    List<DrawNode> boxes(boolean lines) {
        List<DrawNode> boxes = new ArrayList<>();
        for (int i = 0; i < methods.size(); i++) {
            boxes.add(new DrawNode(-1, DrawNode.ROOT, DrawNode.Kind.METHOD, lines ? withLine(i) : methods.get(i)));
        }
        boxes.add(new DrawNode(-1, DrawNode.ROOT, DrawNode.Kind.TAG, tag));
        boxes.add(new DrawNode(-1, DrawNode.ROOT, DrawNode.Kind.PIPELINE, pipeline));
        return boxes.stream().filter(box -> !box.text().isEmpty()).toList();
    }
}
