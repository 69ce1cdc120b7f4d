package io.gpupass.opengl;

import io.gpupass.model.Notices;
import io.gpupass.naming.Names;
import io.gpupass.naming.labels.Labels;
import io.gpupass.naming.rules.ThreadRules;
import io.gpupass.naming.sites.Sites;

/**
 * The names that all contexts share. Its lock guards them, and the frames of the devices that use them. It is taken
 * inside a context's lock, and never held during a call to the driver.
 */
final class GlNaming {
    final Labels labels;
    final Sites sites = new Sites(ThreadRules::passStack);
    final Names names;

    /** Changes with every frame. A label that is open across a change counts as left over from an earlier frame. */
    volatile long serial = 1;

    private boolean isFull;

    GlNaming(Notices notices) {
        labels = new Labels(notices::warn);
        names = new Names(labels, sites, () -> {
            if (!isFull) {
                isFull = true;
                notices.warn(GlCause.NAMES_FULL.template());
            }
        });
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // The lock guards the writes.
    synchronized void nextFrame() {
        serial++;
    }
}
