package io.gpupass.naming;

import org.jspecify.annotations.Nullable;

/** A label id. A name with a shape has no fixed text: {@link SiteTitles} works it out. */
final class Name {
    final int id;
    final String source;
    final String text;
    final @Nullable Site site;
    final @Nullable Shape shape;
    final int order;

    Name(int id, String source, String text, @Nullable Site site, @Nullable Shape shape, int order) {
        this.id = id;
        this.source = source;
        this.text = text;
        this.site = site;
        this.shape = shape;
        this.order = order;
    }
}
