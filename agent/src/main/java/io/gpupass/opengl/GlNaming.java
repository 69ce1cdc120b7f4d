package io.gpupass.opengl;

import io.gpupass.frames.DeviceHealth;
import io.gpupass.naming.Names;
import io.gpupass.naming.sites.SiteFinder;
import io.gpupass.naming.sites.Sites;
import io.gpupass.naming.stacks.HostStack;
import java.util.List;

/**
 * Names a context's passes. The context's labels and targets remember the ids that it gave them, so it outlives a
 * device that starts again under another number.
 */
final class GlNaming {
    final Names names;
    final SiteFinder finder;

    private final GlState state;
    private long frame;
    private int batchesInFrame;

    GlNaming(GlState state, List<String> skip, DeviceHealth health) {
        this.state = state;
        Sites sites = new Sites(new HostStack(skip));
        names = new Names(state.labels, sites, () -> health.say(GlCause.NAMES_FULL));
        finder = new SiteFinder(sites, state.targets);
    }

    void nextFrame() {
        batchesInFrame = 0;
        state.beginFrame(++frame);
    }

    /**
     * The call-site cache goes by the order of passes in a command buffer. A batch's place in its frame stands for the
     * buffer.
     */
    void beginBatch(boolean hasWork) {
        finder.beginBuffer(hasWork ? ++batchesInFrame : -1);
    }

    /** Gives an id to each pass and part of the batch that was begun last. All of them have ended. */
    void name(GlBatch batch) {
        boolean doubts = finder.endBuffer();
        for (int i = 0; i < batch.size(); i++) {
            TimedWork work = batch.get(i);
            if (work.role == TimedWork.Role.PART && work.label != null) {
                work.id = names.ofPart(work.label);
            } else if (work.role == TimedWork.Role.PASS && work.path != null && work.target != null) {
                // A pass whose cached site is in doubt goes unnamed this once, so that it takes no other's name.
                boolean doubted = doubts && !work.walked && finder.doubts(work.target);
                work.id = names.ofPass(work.path, work.target, doubted ? null : work.site, frame);
            }
        }
    }
}
