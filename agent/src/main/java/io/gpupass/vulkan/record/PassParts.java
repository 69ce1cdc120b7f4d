package io.gpupass.vulkan.record;

import io.gpupass.naming.labels.Label;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.VulkanCause;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The regions and subpasses of the render pass being recorded. If a level of regions has only one, its label extends the pass's name. The first level that has several gives the pass's parts. This is known only when the pass ends.
 *
 * <p>A part runs from bottom of pipe to bottom of pipe, so that it does not take in the tail of the one before.
 */
final class PassParts {
    private static final int LEVELS = 4;

    private static final class Region {
        @Nullable
        Label label;

        int level;
        int begin;
        int end;
    }

    private final DeviceContext device;
    private final Stamper stamper;
    private final List<Region> regions = new ArrayList<>(0);
    private final int[] atLevel = new int[LEVELS];
    private final @Nullable Region[] open = new Region[LEVELS];
    private int[] subpassStamps = new int[0];
    private int regionCount;
    private int depth;
    private int subpass;

    /** How many timestamps the pass still needs: at further subpasses, and where open regions end. */
    private int owed;

    private boolean mayStamp;
    private boolean recordedAgain;

    PassParts(DeviceContext device, Stamper stamper) {
        this.device = device;
        this.stamper = stamper;
    }

    /**
     * If the buffer will be {@code recordedAgain}, regions that have so far only named their pass are not stamped.
     * Should one turn out to be a part, only this recording misses it.
     */
    void begin(boolean mayStamp, int subpasses, boolean recordedAgain) {
        this.mayStamp = mayStamp && device.traits.driver().stampsInPasses();
        this.recordedAgain = recordedAgain;
        Arrays.fill(atLevel, 0);
        regionCount = 0;
        depth = 0;
        subpass = 0;
        owed = Math.max(0, subpasses - 1);
    }

    void push(Object commands, Recording recording, Label label) {
        Region region = add(label);
        if (region == null || !mayStamp || !mayBePart(region, label)) {
            return;
        }
        if (!device.hasRegionsInPasses) {
            device.hasRegionsInPasses = true;
        }
        if (stamper.hasRoomInPass(owed + 2)) {
            region.begin = stamper.stampInPass(commands, recording);
            owed++;
        } else {
            stamper.missed(2);
        }
    }

    void pop(Object commands, Recording recording) {
        Region region = leave();
        if (region != null && region.begin != Step.NONE && mayStamp) {
            region.end = stamper.stampInPass(commands, recording);
            owed--;
        }
    }

    /** The regions of a secondary that runs inside the pass. They can name it, but not be timed. */
    void include(Recording secondary) {
        mayStamp = false;
        for (int i = 0; i < secondary.stepCount(); i++) {
            Step step = secondary.step(i);
            if (step.type == Step.Type.PUSH && step.label != null) {
                add(step.label);
            } else if (step.type == Step.Type.POP) {
                leave();
            }
        }
    }

    void nextSubpass(Object commands, Recording recording, boolean inline) {
        mayStamp &= inline;
        if (subpass == subpassStamps.length) {
            subpassStamps = Arrays.copyOf(subpassStamps, 2 * subpass + 2);
        }
        boolean stamped = mayStamp && owed > 0 && stamper.hasRoomInPass(owed);
        subpassStamps[subpass++] = stamped ? stamper.stampInPass(commands, recording) : Step.NONE;
        owed = Math.max(0, owed - 1);
    }

    /** Adds the pass's INNER and PART steps. Its own end is stamped by now, unless it is suspended. */
    void end(Recording recording, Step pass) {
        pass.detailsFrom = recording.stepCount();
        int level = 0;
        for (; level < LEVELS && atLevel[level] == 1; level++) {
            Label label = regions.get(level).label;
            recording.add(Step.Type.INNER).label = label;
            if (label != null) {
                label.markSeenAlone();
            }
        }
        int parts = level < LEVELS ? atLevel[level] : 0;
        if (!mayStamp && (parts > 0 || subpass > 0)) {
            device.health.say(VulkanCause.PARTS_FORBIDDEN);
        } else if (parts > 0) {
            addRegions(recording, pass, level, parts);
        } else if (subpass > 0) {
            addSubpasses(recording, pass);
        }
        pass.detailsTo = recording.stepCount();
    }

    private void addRegions(Recording recording, Step pass, int level, int parts) {
        int added = 0;
        for (int i = 0; i < regionCount; i++) {
            Region region = regions.get(i);
            Label label = region.label;
            if (region.level == level && label != null) {
                label.markSeenWithSiblings();
                added += addPart(recording, label, region.begin, region.end != Step.NONE ? region.end : pass.end);
            }
        }
        dropMissing(recording, parts - added);
    }

    private void addSubpasses(Recording recording, Step pass) {
        int added = 0;
        for (int i = 0; i <= subpass; i++) {
            int begin = i == 0 ? pass.begin : subpassStamps[i - 1];
            added += addPart(recording, device.labels.subpass(i), begin, i == subpass ? pass.end : subpassStamps[i]);
        }
        dropMissing(recording, subpass + 1 - added);
    }

    private static int addPart(Recording recording, Label label, int begin, int end) {
        if (begin == Step.NONE || end == Step.NONE) {
            return 0;
        }
        Step part = recording.add(Step.Type.PART);
        part.label = label;
        part.begin = begin;
        part.end = end;
        return 1;
    }

    private static void dropMissing(Recording recording, int missing) {
        if (missing > 0) {
            recording.drop(missing, VulkanCause.PARTS_NO_ROOM);
        }
    }

    /** Null for a region that can be neither a name nor a part. */
    private @Nullable Region add(Label label) {
        int level = depth++;
        if (level >= LEVELS) {
            return null;
        }
        open[level] = null;
        if (level > 0 && (open[level - 1] == null || atLevel[level - 1] != 1)) {
            return null;
        }
        if (++atLevel[level] > device.maxEntries()) {
            return null;
        }
        if (regionCount == regions.size()) {
            regions.add(new Region());
        }
        Region region = regions.get(regionCount++);
        region.label = label;
        region.level = level;
        region.begin = Step.NONE;
        region.end = Step.NONE;
        open[level] = region;
        return region;
    }

    private @Nullable Region leave() {
        return depth > 0 && --depth < LEVELS ? open[depth] : null;
    }

    private boolean mayBePart(Region region, Label label) {
        if (!recordedAgain) {
            return true;
        }
        Region parent = region.level == 0 ? null : open[region.level - 1];
        Label outer = parent == null ? null : parent.label;
        if (outer != null && outer.wasSeenWithSiblings() && !outer.wasSeenAlone()) {
            return false;
        }
        return atLevel[region.level] > 1 || label.wasSeenWithSiblings() || !label.wasSeenAlone();
    }
}
