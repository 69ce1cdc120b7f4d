package io.gpupass.naming;

import io.gpupass.naming.sites.Shape;
import io.gpupass.naming.sites.Site;
import io.gpupass.naming.sites.SiteTitles;
import org.jspecify.annotations.Nullable;

/** A label id. A name with a shape has no fixed text: {@link SiteTitles} works it out. */
public final class Name {
    final int id;
    public final String source;
    public final String text;
    public final @Nullable Site site;
    public final @Nullable Shape shape;
    public final int order;

    Name(int id, String source, String text, @Nullable Site site, @Nullable Shape shape, int order) {
        this.id = id;
        this.source = source;
        this.text = text;
        this.site = site;
        this.shape = shape;
        this.order = order;
    }
}
