package io.gpupass.naming.sites;

/** A pass that is named after its call site: the {@code order}-th in a frame that this site draws into this shape. */
public final class SitePass {
    private static final int NO_ID = -1;

    final Site site;
    final Shape shape;
    final int order;

    /** Only the submitting thread uses it. */
    private int id = NO_ID;

    SitePass(Site site, Shape shape, int order) {
        this.site = site;
        this.shape = shape;
        this.order = order;
    }

    public boolean hasId() {
        return id != NO_ID;
    }

    public int id() {
        return id;
    }

    public void assignId(int nameId) {
        id = nameId;
    }
}
