package io.gpupass.naming.sites;

import io.gpupass.naming.Name;
import java.util.ArrayList;
import java.util.List;

/** The size and format that some of a site's passes draw into. Submitting threads use it, one at a time. */
public final class Shape {
    /** As first seen: a resize changes no name. */
    final String size;

    final int format;

    /** One for each such pass in a frame, in order. */
    public final List<Name> names = new ArrayList<>();

    /** The last that ran with it. */
    Target target;

    /** Whether a target of the present size has run twice, which one made for a single pass never does. */
    boolean lasting;

    long frame = -1;
    public int passesInFrame;
    long lastRun;

    Shape(Target target) {
        this.target = target;
        size = target.width == 0 ? "" : target.width + "x" + target.height;
        format = target.format;
    }

    /** Without the names, which belong to one site, and without the passes counted so far. */
    Shape(Shape original) {
        target = original.target;
        size = original.size;
        format = original.format;
        lasting = original.lasting;
        frame = original.frame;
        lastRun = original.lastRun;
    }

    boolean fits(Target other) {
        return format == other.format && target.width == other.width && target.height == other.height;
    }
}
