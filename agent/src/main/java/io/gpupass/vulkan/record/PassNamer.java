package io.gpupass.vulkan.record;

import io.gpupass.model.PassKind;
import io.gpupass.naming.labels.LabelPath;
import io.gpupass.naming.labels.LabelStack;
import io.gpupass.naming.rules.ThreadRules;
import io.gpupass.naming.sites.Site;
import io.gpupass.naming.sites.SiteFinder;
import io.gpupass.naming.sites.Target;
import io.gpupass.vulkan.driver.DeviceContext;
import org.jspecify.annotations.Nullable;

/** Finds what one command buffer can know of its passes' names. Labels from outside it are added at the submit. */
final class PassNamer {
    final LabelStack regions;

    private final DeviceContext device;
    private final SiteFinder finder;
    private boolean walked;

    PassNamer(DeviceContext device) {
        this.device = device;
        regions = new LabelStack(device.labels());
        finder = new SiteFinder(device.sites(), device.targets());
    }

    void beginBuffer(long handle) {
        regions.clear();
        finder.beginBuffer(handle);
    }

    /** Returns true if a region or a rule names the work that is recorded now. */
    boolean isLabelled() {
        return !path().isEmpty();
    }

    /** Returns the call site of a dispatch or transfer. */
    Site site(PassKind kind, Target target) {
        LabelPath path = path();
        if (!path.isEmpty()) {
            walked = true;
            return finder.under(path, kind.text());
        }
        Site site = finder.atBegin(target);
        walked = site != null;
        return finder.atEnd(target, 0, site);
    }

    /** True if the last {@link #site} came from a stack walk rather than from the cache. */
    boolean walked() {
        return walked;
    }

    /** Returns whether {@link #endRenderPass} has anything left to do. */
    boolean beginRenderPass(Step pass, Target target) {
        LabelPath path = path();
        pass.rule = ThreadRules.name();
        pass.target = target;
        pass.site = path.isEmpty() ? finder.atBegin(target) : finder.under(path, PassKind.RENDER.text());
        pass.walked = pass.site != null;
        return path.isEmpty();
    }

    void endRenderPass(Step pass, long pipeline) {
        Target target = pass.target;
        if (target != null) {
            pass.site = finder.atEnd(target, pipeline, pass.site);
        }
    }

    /** A pass whose cached site has come into doubt goes unnamed this once, rather than under another's name. */
    void endBuffer(Recording recording) {
        if (finder.endBuffer()) {
            for (int i = 0; i < recording.stepCount(); i++) {
                Step step = recording.step(i);
                @Nullable Target target = step.type == Step.Type.PASS ? step.target : null;
                if (target != null && !step.walked && finder.doubts(target)) {
                    step.site = null;
                }
            }
        }
    }

    private LabelPath path() {
        return regions.pathUnder(device.labels().root(), ThreadRules.name());
    }
}
