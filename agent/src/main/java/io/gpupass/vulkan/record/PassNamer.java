package io.gpupass.vulkan.record;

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

    PassNamer(DeviceContext device) {
        this.device = device;
        regions = new LabelStack(device.labels());
        finder = new SiteFinder(device.sites());
    }

    void beginBuffer(boolean recordedAgain) {
        regions.clear();
        finder.beginBuffer(recordedAgain);
    }

    /** Returns true if a region or a rule names the work that is recorded now. */
    boolean isLabelled() {
        return !path().isEmpty();
    }

    /** Returns null if the work that is recorded now is expected to need no call site. */
    @Nullable
    Site site(Target target) {
        return finder.find(target, path());
    }

    void endBuffer() {
        finder.endBuffer();
    }

    private LabelPath path() {
        return regions.pathUnder(device.labels().root(), ThreadRules.name());
    }
}
