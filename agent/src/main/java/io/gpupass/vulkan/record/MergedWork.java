package io.gpupass.vulkan.record;

import io.gpupass.model.PassKind;
import io.gpupass.naming.rules.RuleName;
import io.gpupass.naming.rules.ThreadRules;
import io.gpupass.naming.sites.ObjectType;
import io.gpupass.naming.sites.Site;
import io.gpupass.naming.sites.Target;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.VulkanCause;
import org.jspecify.annotations.Nullable;

/** Work outside render passes. Commands of one kind under one name are one pass, which stays open until it must end. */
final class MergedWork {
    /** Each early end costs two timestamps, which must not crowd out other passes. */
    private static final int MAX_EARLY_ENDS = 32;

    private final DeviceContext device;
    private final PassWriter writer;

    private @Nullable PassKind kind;

    /** The open pass, if it is timed. */
    @Nullable
    Step pass;

    private @Nullable Target target;
    private @Nullable Site site;
    private RuleName rule = RuleName.NONE;

    /** How many more times this buffer may end a pass straight after a dispatch. */
    private int earlyEnds;

    /** True if the pass has been ended early, so that the next command of its kind must continue it. */
    private boolean endedEarly;

    /** True while the buffer may be inside a render pass that native code began, where nothing may be written. */
    private boolean inUnseenPass;

    /** True if the last command opened the pass. */
    private boolean justOpened;

    MergedWork(DeviceContext device, PassWriter writer) {
        this.device = device;
        this.writer = writer;
    }

    void beginBuffer() {
        clear();
        earlyEnds = MAX_EARLY_ENDS;
    }

    private void clear() {
        kind = null;
        pass = null;
        endedEarly = false;
        inUnseenPass = false;
    }

    /** Call before the host's command. Returns the pass that it belongs to, if that is timed. */
    @Nullable
    Step add(Object commands, Recording recording, PassKind newKind, ObjectType type, long handle) {
        RuleName newRule = ThreadRules.name();
        if (newRule != rule) {
            close(commands, recording);
            rule = newRule;
        }
        boolean sameKind = kind == newKind;
        boolean continues = endedEarly && sameKind;
        sameKind &= !endedEarly && !inUnseenPass;
        justOpened = false;
        if (sameKind && (writer.isPaused() || !writer.path().isEmpty())) {
            return pass;
        }
        Target newTarget = device.targets.of(newKind.text(), type, handle);
        // If the open pass is expected to get a label at the submit, that label will cover this command too.
        boolean awaitsLabel = sameKind && site == null && target != null && !target.hasName();
        Site newSite = writer.isPaused() || awaitsLabel ? null : writer.finder.find(newTarget, writer.path());
        boolean sameName = newTarget.sharesName(newSite, target, site);
        if (sameKind && sameName) {
            return pass;
        }
        if (continues && (!writer.path().isEmpty() || sameName)) {
            // To the host this is still one pass, so its tag must not end.
            clear();
        }
        boolean follows = continues || (sameKind && pass != null);
        close(commands, recording);

        justOpened = true;
        Step opened = writer.open(commands, recording, newKind, 0, false, true);
        if (opened != null) {
            opened.follows = follows;
            opened.rule = rule;
            opened.target = newTarget;
            opened.site = newSite;
        }
        kind = newKind;
        pass = opened;
        target = newTarget;
        site = newSite;

        return opened;
    }

    /** The last command threw, so the driver never saw it. */
    void cancelLast(Object commands, Recording recording, long workgroups) {
        Step open = pass;
        if (justOpened) {
            close(commands, recording);
            recording.uncountLastPass();
        }
        if (open != null) {
            open.workgroups -= workgroups;
            open.type = justOpened ? Step.Type.CANCELLED : open.type;
        }
    }

    /**
     * Ends a pass that has a statistics query open, straight after a dispatch. Native code may execute secondaries
     * next, which is forbidden under that query (00101). The next dispatch is merged with this one again at the submit.
     */
    void endEarly(Object commands, Recording recording) {
        Step open = pass;
        if (open != null && open.statistic != Step.NONE && earlyEnds > 0) {
            earlyEnds--;
            writer.close(commands, recording, open);
            pass = null;
            endedEarly = true;
        }
    }

    /** A render pass has begun unseen. The open pass is dropped, because its time would include that pass. */
    void enterUnseenPass(Recording recording) {
        if (pass != null && !inUnseenPass) {
            pass.type = Step.Type.CANCELLED;
            recording.drop(1, VulkanCause.UNSEEN_PASS);
        }
        inUnseenPass = true;
    }

    /** As {@link #close}, for a command that may also stand inside a render pass. */
    void closeIfOutsidePass(Object commands, Recording recording) {
        if (!inUnseenPass) {
            close(commands, recording);
        }
    }

    /** Call only where the buffer is certain to be outside a render pass. */
    void close(Object commands, Recording recording) {
        if (kind == PassKind.COMPUTE || kind == PassKind.RAYS) {
            ThreadRules.endTagIfTaken();
        }
        Step open = pass;
        clear();
        if (open != null) {
            writer.close(commands, recording, open);
        }
    }
}
