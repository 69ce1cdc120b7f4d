package io.gpupass.naming;

import java.util.ArrayList;
import java.util.List;

/** The size and format that some of a site's passes draw into. Submitting threads use it, one at a time. */
final class Shape {
    /** As first seen: a resize changes no name. */
    final String size;

    final int format;

    /** One for each such pass in a frame, in order. */
    final List<Name> names = new ArrayList<>();

    Target target;
    long frame = -1;
    int passesInFrame;
    long lastRun;

    Shape(Target target) {
        this.target = target;
        format = target.format;
        size = target.width == 0 ? "" : target.width + "x" + target.height;
    }

    boolean fits(Target other) {
        return format == other.format && target.width == other.width && target.height == other.height;
    }
}
