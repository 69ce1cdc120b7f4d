package io.gpupass.naming.sites;

/**
 * Tells the passes of one call site apart as they are submitted. One thread at a time uses it, and it takes no lock.
 */
public final class SitePasses {
    private final Sites sites;

    public SitePasses(Sites sites) {
        this.sites = sites;
    }

    /** Counts one run of a pass, and returns which of the site's passes it is. */
    public SitePass run(Site site, Target target, long frame) {
        Site group = site.canonical();
        if (!site.shapes.knows(target) && group.countRunOfMember(site, frame) >= Sites.CLASHES_OF_DISTINCT_PASSES) {
            sites.dissolve(group);
        }
        boolean coexisted = site.shapes.coexist();
        Shape shape = site.shapes.run(target, frame, group.shapes);
        if (site.shapes.coexist() != coexisted) {
            sites.changed();
        }
        SitePass byShape = shape.currentPass(site);
        return target.isRenderPass() ? site.places.run(byShape, target, frame) : byShape;
    }
}
