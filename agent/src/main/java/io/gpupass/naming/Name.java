package io.gpupass.naming;

import io.gpupass.naming.labels.Label;
import io.gpupass.naming.labels.LabelPath;
import io.gpupass.naming.sites.Site;
import io.gpupass.naming.sites.SitePass;
import org.jspecify.annotations.Nullable;

/** What an id stands for. Its text is worked out when a report needs it, because it may change. */
sealed interface Name {
    record Fixed(String text) implements Name {}

    record OfPath(LabelPath path, @Nullable Site site) implements Name {}

    /** A pass under regions from an earlier frame. It falls back on {@code ownId} if those are never closed. */
    record OfCarriedPath(LabelPath path, @Nullable Site site, int ownId) implements Name {}

    record OfObject(Label label, @Nullable Site site, Rotations.Member rotations) implements Name {}

    record OfSite(SitePass pass) implements Name {}
}
