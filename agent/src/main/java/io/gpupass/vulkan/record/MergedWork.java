package io.gpupass.vulkan.record;

import io.gpupass.model.PassKind;
import io.gpupass.naming.objects.ObjectType;
import io.gpupass.naming.rules.RuleName;
import io.gpupass.naming.rules.ThreadRules;
import io.gpupass.naming.sites.Site;
import io.gpupass.naming.sites.Target;
import io.gpupass.vulkan.driver.DeviceContext;
import org.jspecify.annotations.Nullable;

/** Work outside render passes. Commands of one kind under one name are one pass, which stays open until it must end. */
final class MergedWork {
    /** After this many stack walks in one transfer, further commands of the same kind join it without a walk. */
    private static final int MAX_WALKS_OF_TRANSFER = 64;

    private final DeviceContext device;
    private final PassWriter writer;
    private final PassNamer namer;

    private @Nullable PassKind kind;
    private @Nullable Step pass;
    private @Nullable Target target;
    private @Nullable Site site;
    private RuleName rule = RuleName.NONE;
    private long command;
    private int walks;

    /** True if the last command opened the pass. */
    private boolean justOpened;

    MergedWork(DeviceContext device, PassWriter writer, PassNamer namer) {
        this.device = device;
        this.writer = writer;
        this.namer = namer;
    }

    void clear() {
        kind = null;
        pass = null;
    }

    /** Call before the host's command. Returns the pass that it belongs to, if that is timed. */
    @Nullable
    Step add(Object commands, Recording recording, PassKind newKind, long newCommand, ObjectType type, long handle) {
        RuleName newRule = ThreadRules.name();
        if (newRule != rule) {
            close(commands, recording);
            rule = newRule;
        }
        boolean sameKind = kind == newKind;
        justOpened = false;
        boolean manyWalks = type != ObjectType.PIPELINE && walks >= MAX_WALKS_OF_TRANSFER && command == newCommand;
        if (sameKind && (writer.isPaused() || manyWalks || namer.isLabelled())) {
            return pass;
        }
        Target newTarget = device.targets().of(newKind.text(), newCommand, type, handle);
        Site newSite = writer.isPaused() ? null : namer.site(newKind, newTarget);
        command = newCommand;
        walks += namer.walked() ? 1 : 0;
        if (sameKind && hasSameName(newTarget, newSite)) {
            return pass;
        }
        boolean follows = sameKind && pass != null;
        close(commands, recording);

        justOpened = true;
        Step opened = writer.open(commands, recording, newKind, 2, false, true);
        if (opened != null) {
            opened.follows = follows;
            opened.rule = rule;
            opened.target = newTarget;
            opened.site = newSite;
            opened.walked = namer.walked();
        }
        kind = newKind;
        pass = opened;
        target = newTarget;
        site = newSite;
        walks = 0;
        return opened;
    }

    @Nullable
    Step openPass() {
        return pass;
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

    void close(Object commands, Recording recording) {
        if (kind == null) {
            return;
        }
        Step open = pass;
        clear();
        ThreadRules.endTagIfTaken();
        if (open != null) {
            writer.close(commands, recording, open);
        }
    }

    private boolean hasSameName(Target newTarget, @Nullable Site newSite) {
        if (target != null && (target.hasName() || newTarget.hasName())) {
            return target.hasNameOf(newTarget);
        }
        return site != null && newSite != null && site.isSameAs(newSite);
    }
}
