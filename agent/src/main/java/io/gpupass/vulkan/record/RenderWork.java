package io.gpupass.vulkan.record;

import io.gpupass.model.CallCounter;
import io.gpupass.model.PassKind;
import io.gpupass.naming.rules.ThreadRules;
import io.gpupass.naming.sites.Attachments;
import io.gpupass.naming.sites.Target;
import org.jspecify.annotations.Nullable;

/**
 * The render pass that a command buffer is in. Nothing may stand before a resuming begin or after a suspending end
 * (06015).
 */
final class RenderWork {
    private final PassWriter writer;
    private final PassParts parts;
    private final CallCounter calls;
    private final Attachments attachments;
    private long drawsBefore;

    private boolean shortLived;
    private boolean inherited;
    private boolean inside;
    private boolean suspending;
    private boolean resumed;

    /** Null unless the pass began here and is timed. */
    private @Nullable Step pass;

    RenderWork(PassWriter writer, PassParts parts, CallCounter calls, Attachments attachments) {
        this.calls = calls;
        this.attachments = attachments;
        this.writer = writer;
        this.parts = parts;
    }

    void beginBuffer(boolean continuesPass, boolean isShortLived) {
        shortLived = isShortLived;
        inherited = continuesPass;
        inside = continuesPass;
        pass = null;
    }

    boolean isInside() {
        return inside;
    }

    /** Whether this is a secondary that runs inside another buffer's pass. */
    boolean isInherited() {
        return inherited;
    }

    /** Returns true if the pass is timed. */
    boolean begin(Object commands, Recording recording, Target target, boolean inline, boolean suspends) {
        enter(suspends, false);
        boolean open = inline && !suspends && !target.multiview() && target.subpasses() > 0;
        // A query begun outside a pass cannot end inside it (07007), and a later subpass may hold secondaries.
        boolean mayCount = open && target.subpasses() == 1;
        int stampsInside = open ? target.subpasses() - 1 : 0;
        Step opened = writer.open(commands, recording, PassKind.RENDER, stampsInside, open, mayCount);
        if (opened != null) {
            parts.begin(open, target.subpasses(), shortLived);
            pass = opened;
            opened.rule = ThreadRules.name();
            opened.target = target;
            opened.width = attachments.widthOf(target);
            opened.height = attachments.heightOf(target);
            opened.site = writer.finder.find(target, writer.path());
        }
        return opened != null;
    }

    void cancel(Object commands, Recording recording) {
        Step left = leave();
        if (!resumed) {
            recording.uncountLastPass();
        }
        if (left != null) {
            left.type = Step.Type.CANCELLED;
            // The end is stamped anyway, because a run has only one statistics query for every two timestamps.
            writer.close(commands, recording, left);
        }
    }

    /** Returns true if the buffer is in a pass that began here and is timed. Only such a pass has parts. */
    boolean isTimed() {
        return pass != null;
    }

    void end(Object commands, Recording recording) {
        Step left = leave();
        int draws = (int) (calls.draws - drawsBefore);
        if (left != null) {
            left.commands = draws;
        } else if (resumed && draws > 0) {
            recording.add(Step.Type.RESUMED).commands = draws;
        }
        if (resumed && !suspending) {
            writer.closeResumed(commands, recording);
        } else if (left != null) {
            if (!suspending) {
                writer.close(commands, recording, left);
            }
            parts.end(recording, left);
        }
    }

    /** Call before a pass resumes. {@link #begin} does so for a new pass. */
    void enter(boolean suspends, boolean resumes) {
        drawsBefore = calls.draws;
        inside = true;
        inherited = false;
        suspending = suspends;
        resumed = resumes;
        pass = null;
    }

    private @Nullable Step leave() {
        Step left = pass;
        inside = false;
        pass = null;
        return left;
    }
}
