package io.gpupass.opengl;

import io.gpupass.frames.DeviceHealth;
import io.gpupass.naming.Names;
import io.gpupass.naming.sites.SiteFinder;
import io.gpupass.naming.sites.Sites;
import io.gpupass.stacks.Stacks;

/**
 * Names a context's passes. The context's labels and targets remember the ids that it gave them, so it outlives a
 * device that starts again under another number.
 */
final class GlNaming {
    final Names names;
    final SiteFinder finder;

    private final GlState state;
    private long frame;

    GlNaming(GlState state, DeviceHealth health) {
        this.state = state;
        Sites sites = new Sites(Stacks::walk);
        names = new Names(state.labels, sites, () -> health.say(GlCause.NAMES_FULL));
        finder = new SiteFinder(sites);
    }

    void nextFrame() {

        state.beginFrame(++frame);
    }

    /** Gives an id to each pass and part of the batch that was begun last. All of them have ended. */
    void name(GlBatch batch) {
        finder.endBuffer();
        finder.beginBuffer(true);
        for (int i = 0; i < batch.size(); i++) {
            TimedWork work = batch.get(i);
            if (work.role == TimedWork.Role.PART && work.label != null) {
                work.id = names.ofPart(work.label);
            } else if (work.role == TimedWork.Role.PASS && work.path != null && work.target != null) {
                work.id = names.ofPass(work.path, work.target, work.site, frame);
            }
        }
    }
}
