package io.gpupass.vulkan.record;

import io.gpupass.model.PassKind;
import io.gpupass.naming.labels.LabelPath;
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
    private final Recording recording;
    private @Nullable PassKind kind;

    /** The open pass, if it is timed. */
    private @Nullable Step pass;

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

    private long lastWorkgroups;

    MergedWork(DeviceContext device, PassWriter writer, Recording recording) {
        this.device = device;
        this.writer = writer;
        this.recording = recording;
    }

    void beginBuffer() {
        clear();
        earlyEnds = MAX_EARLY_ENDS;
    }

    /** Call before the host's command. Returns true if the pass that it belongs to is timed. */
    boolean add(PassKind newKind, ObjectType type, long handle, long workgroups) {
        join(newKind, type, handle);
        lastWorkgroups = workgroups;
        count(1);
        return pass != null;
    }

    /** The last command threw, so the driver never saw it. */
    void cancelLast() {
        count(-1);
        if (justOpened) {
            writer.cancel(pass);
            pass = null;
            close();
        }
    }

    /**
     * Ends a pass that has a statistics query open, straight after a dispatch. Native code may execute secondaries
     * next, which is forbidden under that query (00101). The next dispatch is merged with this one again at the submit.
     */
    void endEarly() {
        if (pass != null && pass.statistic != Step.NONE && earlyEnds > 0) {
            earlyEnds--;
            writer.close(pass);
            pass = null;
            endedEarly = true;
        }
    }

    /** The open pass goes on without its statistics. */
    void giveUpStatistics() {
        if (pass != null && pass.statistic != Step.NONE) {
            pass.statistic = Step.NONE;
            writer.endStatistics();
            device.health.say(VulkanCause.HOST_STATISTICS);
        }
    }

    /** A render pass has begun unseen. The open pass is dropped, because its time would include that pass. */
    void enterUnseenPass() {
        if (pass != null && !inUnseenPass) {
            pass.type = Step.Type.IGNORED;
            recording.drop(1, VulkanCause.UNSEEN_PASS);
        }
        inUnseenPass = true;
    }

    /** As {@link #close}, for a command that may also stand inside a render pass. */
    void closeIfOutsidePass() {
        if (!inUnseenPass) {
            close();
        }
    }

    /** Call only where the buffer is certain to be outside a render pass. */
    void close() {
        inUnseenPass = false;
        if (kind == null) {
            return;
        }
        if (kind == PassKind.COMPUTE || kind == PassKind.RAYS) {
            ThreadRules.endTagIfTaken();
        }
        Step open = pass;
        clear();
        if (open != null) {
            writer.close(open);
        }
    }

    /** Opens a new pass, unless the command belongs to the one that is open. */
    private void join(PassKind newKind, ObjectType type, long handle) {
        RuleName newRule = ThreadRules.name();
        if (newRule != rule) {
            close();
            rule = newRule;
        }
        LabelPath path = writer.path(rule);
        boolean continues = kind == newKind && endedEarly;
        boolean sameKind = kind == newKind && !endedEarly && !inUnseenPass;
        justOpened = false;
        if (sameKind && (writer.paused || !path.isEmpty())) {
            return;
        }
        Target newTarget = device.targets.of(newKind.text(), type, handle);
        // If the open pass is expected to get a label at the submit, that label will cover this command too.
        boolean awaitsLabel = sameKind && site == null && target != null && !target.hasName();
        Site newSite = writer.paused || awaitsLabel ? null : writer.finder.find(newTarget, path);
        boolean sameName = newTarget.sharesName(newSite, target, site);
        if (sameKind && sameName) {
            return;
        }
        boolean follows = continues || (sameKind && pass != null);
        if (continues && (!path.isEmpty() || sameName)) {
            // To the host this is still one pass, so its tag must not end.
            clear();
        }
        close();
        justOpened = true;
        kind = newKind;
        target = newTarget;
        site = newSite;
        pass = writer.open(newKind, newTarget, 0);
        if (pass != null) {
            pass.follows = follows;
            pass.rule = rule;
            pass.site = newSite;
        }
    }

    /** Counts the last command in (1) or out (-1), if it is a dispatch. */
    private void count(int sign) {
        if (kind != null && kind.runsShaders()) {
            recording.calls.dispatches += sign;
            if (pass != null) {
                pass.commands += sign;
                pass.workgroups += sign * lastWorkgroups;
            }
        }
    }

    private void clear() {
        kind = null;
        pass = null;
        endedEarly = false;
        inUnseenPass = false;
    }
}
