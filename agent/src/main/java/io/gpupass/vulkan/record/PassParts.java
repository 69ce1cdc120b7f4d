package io.gpupass.vulkan.record;

import static java.util.Objects.requireNonNull;

import io.gpupass.naming.labels.Label;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.VulkanCause;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The regions and subpasses of the render pass being recorded. If a level of regions has only one, its label extends the
 * pass's name. The first level that has several gives the pass's parts, and without one the subpasses do. This is known
 * only when the pass ends, so until then their steps are ignored.
 *
 * <p>A part runs from bottom of pipe to bottom of pipe, so that it does not take in the tail of the one before.
 */
final class PassParts {
    private static final int LEVELS = 4;

    /** Subpasses count as the regions of a level of their own. */
    private static final int SUBPASSES = LEVELS;

    private final DeviceContext device;
    private final PassWriter writer;
    private final Recording recording;
    private final List<Step> regions = new ArrayList<>(0);
    private final int[] atLevel = new int[LEVELS + 1];

    /** The latest region of each level. */
    private final @Nullable Step[] latest = new Step[LEVELS + 1];

    /** The index after the last region's step. Later steps may yet be taken back, and their places go to the next pass. */
    private int regionsEnd;

    private int depth;

    /** How many timestamps the pass still needs: at further subpasses, and where open regions end. */
    private int owed;

    private boolean mayStamp;
    private boolean recordedAgain;

    PassParts(DeviceContext device, PassWriter writer, Recording recording) {
        this.device = device;
        this.writer = writer;
        this.recording = recording;
    }

    /**
     * If the buffer will be recorded again, regions that have so far only named their pass are not stamped.
     * Should one turn out to be a part, only this recording misses it.
     *
     * @param subpasses zero if no timestamp may stand inside the pass
     */
    void begin(int subpasses, boolean isRecordedAgain) {
        mayStamp = subpasses > 0 && device.traits.driver().stampsInPasses();
        recordedAgain = isRecordedAgain;
        depth = 0;
        owed = Math.max(0, subpasses - 1);
        if (!regions.isEmpty()) {
            regions.clear();
            Arrays.fill(atLevel, 0);
        }
    }

    void push(Label label) {
        int level = depth++;
        if (level >= LEVELS) {
            return;
        }
        latest[level] = null;
        // Under one of several regions, a region can be neither a name nor a part.
        boolean counts = level == 0 || (latest[level - 1] != null && atLevel[level - 1] == 1);
        if (!counts || ++atLevel[level] > device.maxEntries) {
            return;
        }
        Step region = add(level, label);
        if (mayStamp && mayBePart(level, label)) {
            if (!device.hasRegionsInPasses) {
                device.hasRegionsInPasses = true;
            }
            region.begin = writer.stampInPass(owed + 1);
            owed += region.begin == Step.NONE ? 0 : 1;
        }
    }

    void pop() {
        Step region = depth > 0 && --depth < LEVELS ? latest[depth] : null;
        if (region != null && region.begin != Step.NONE && mayStamp) {
            region.end = writer.stampInPass(--owed);
        }
    }

    /** The regions of a secondary that runs inside the pass. They can name it, but not be timed. */
    void include(Recording secondary) {
        mayStamp = false;
        for (int i = 0; i < secondary.stepCount; i++) {
            Step step = secondary.steps[i];
            if (step.type == Step.Type.PUSH) {
                push(step.label);
            } else if (step.type == Step.Type.POP) {
                pop();
            }
        }
    }

    void nextSubpass(Step pass, boolean inline) {
        mayStamp &= inline;
        if (atLevel[SUBPASSES] == 0) {
            addSubpass(pass.begin);
        }
        int stamp = mayStamp && owed > 0 ? writer.stampInPass(--owed) : Step.NONE;
        requireNonNull(latest[SUBPASSES]).end = stamp;
        addSubpass(stamp);
    }

    /** Decides which regions name the pass, and which are its parts. Its end is stamped by now, unless it is suspended. */
    void end(Step pass) {
        if (regions.isEmpty()) {
            return;
        }
        int naming = 0;
        while (naming < LEVELS && atLevel[naming] == 1) {
            naming++;
        }
        int partLevel = atLevel[naming] > 0 ? naming : SUBPASSES;
        int missing = atLevel[partLevel];
        for (int i = 0; i < regions.size(); i++) {
            Step region = regions.get(i);
            if (region.level < naming) {
                region.type = Step.Type.INNER;
                region.label.markSeenAlone();
            } else if (region.level == partLevel && mayStamp) {
                region.label.markSeenWithSiblings();
                // The last subpass ends with the pass, and so does a region that is still open.
                region.end = region.end == Step.NONE && region == latest[partLevel] ? pass.end : region.end;
                if (region.begin != Step.NONE && region.end != Step.NONE) {
                    region.type = Step.Type.PART;
                    missing--;
                }
            }
        }
        pass.partsEnd = regionsEnd;
        if (missing > 0 && mayStamp) {
            recording.drop(missing, VulkanCause.PARTS_NO_ROOM);
        } else if (missing > 0) {
            device.health.say(VulkanCause.PARTS_FORBIDDEN);
        }
    }

    private void addSubpass(int begin) {
        add(SUBPASSES, device.labels.subpass(atLevel[SUBPASSES]++)).begin = begin;
    }

    private Step add(int level, Label label) {
        Step region = recording.add(Step.Type.IGNORED);
        region.label = label;
        region.level = level;
        regions.add(region);
        regionsEnd = recording.stepCount;
        latest[level] = region;
        return region;
    }

    private boolean mayBePart(int level, Label label) {
        if (!recordedAgain) {
            return true;
        }
        Step outer = level == 0 ? null : latest[level - 1];
        if (outer != null && outer.label.wasSeenWithSiblings() && !outer.label.wasSeenAlone()) {
            return false;
        }
        return atLevel[level] > 1 || label.wasSeenWithSiblings() || !label.wasSeenAlone();
    }
}
