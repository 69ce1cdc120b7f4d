package io.gpupass.vulkan.record;

import io.gpupass.model.PassKind;
import io.gpupass.naming.labels.Label;
import io.gpupass.naming.rules.ThreadRules;
import io.gpupass.naming.sites.Attachments;
import io.gpupass.naming.sites.ObjectType;
import io.gpupass.naming.sites.Target;
import io.gpupass.vulkan.driver.BoundPrograms;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.VulkanCause;
import org.jspecify.annotations.Nullable;

/**
 * Follows one of the host's command buffers. Each method says whether it comes before or after the host's call. Those
 * for commands may be called only while the buffer is being recorded, as {@link HostBuffers#recording} ensures.
 */
public final class TrackedBuffer {
    final HostPool pool;
    int indexInPool;

    /** True if the buffer was allocated before the agent was attached. It then has a stand-in pool of its own. */
    boolean ownsPool;

    long handle;
    public boolean secondary;
    public final Recording recording;
    public final BoundPrograms programs = new BoundPrograms();

    /** The caller fills these in before {@link #beginPass}. */
    public final Attachments attachments = new Attachments();

    /** It is null unless draws are sampled. */
    private final @Nullable DrawWriter draws;

    public final DeviceContext device;
    private final HostBuffers buffers;
    private final PassWriter writer;
    private final MergedWork merged;
    private final PassParts parts;

    boolean isRecording;

    /** True if the buffer can be submitted with a recording that was seen whole. */
    boolean isFinished;

    private boolean oneTime;

    /** How often the buffer's last recording ran. */
    private int lastSubmits;

    /** True if the host is likely to record the buffer again rather than submit one recording for ever. */
    private boolean shortLived;

    /** True if this is a secondary that runs inside another buffer's pass. */
    private boolean inherited;

    // These describe the render pass that the buffer is in. Its step is null if it is inherited or not timed.
    private boolean inPass;
    private boolean suspending;
    private long drawsBefore;
    private @Nullable Step pass;

    TrackedBuffer(DeviceContext device, HostBuffers buffers, HostPool pool) {
        this.device = device;
        this.buffers = buffers;
        this.pool = pool;
        recording = new Recording(device.gpu, pool.leases);
        draws = device.draws == null ? null : new DrawWriter(device, device.draws, this);
        writer = new PassWriter(device, pool, recording, draws);
        merged = new MergedWork(device, writer, recording);
        parts = new PassParts(device, writer, recording);
    }

    void allocated(long newHandle, boolean isSecondary) {
        handle = newHandle;
        secondary = isSecondary;
        lastSubmits = 0;
        writer.wantedBefore = -1;
    }

    /** Call after the buffer is reset. */
    public void reset() {
        if (isRecording || isFinished) {
            isRecording = false;
            isFinished = false;
            lastSubmits = recording.submits;
            if (device.draws != null && !oneTime && lastSubmits > 0) {
                device.draws.noteRuns(secondary, lastSubmits == 1);
            }
            recording.clear();
        }
    }

    /** Call after a successful begin. */
    void begin(boolean isOneTime, boolean renderPassContinue, boolean simultaneous) {
        reset();
        oneTime = isOneTime;
        shortLived = oneTime || lastSubmits == 1;
        inherited = renderPassContinue && (secondary || ownsPool);
        inPass = inherited;
        pass = null;
        programs.clear();
        recording.calls.isComplete = device.options.counts();
        recording.simultaneous = simultaneous;
        writer.begin(handle, secondary, shortLived, oneTime && !secondary && !ownsPool);
        merged.beginBuffer();
        if (draws != null) {
            draws.begin(oneTime, lastSubmits);
            if (inherited) {
                draws.continuePass(writer.obstacle() == null);
            }
        }
        isRecording = true;
    }

    /** Call before the end. It writes only to close dispatches or transfers, so never after a suspended pass. */
    public void end() {
        merged.close();
        endDraws();
        writer.end();
        // Outside a pass the tag stays: this buffer may be an upload for the draw that the tag is meant for.
        if (inPass) {
            ThreadRules.endTag();
        }
        isRecording = false;
        isFinished = true;
    }

    /** Call before a draw. Both numbers are zero unless it is a single direct draw. */
    public void draw(long vertices, long instances) {
        recording.calls.draws++;
        if (draws != null) {
            draws.draw(vertices, instances);
        }
    }

    public void bindDescriptors() {
        recording.calls.textures++;
        if (draws != null) {
            draws.bindDescriptors();
        }
    }

    /** Call before a render pass begins. Nothing may stand before a resuming begin or after a suspending end (06015). */
    public void beginPass(boolean inline, boolean suspends, boolean resumes) {
        merged.close();
        inPass = true;
        inherited = false;
        suspending = suspends;
        drawsBefore = recording.calls.draws;
        if (resumes) {
            pass = recording.add(suspends ? Step.Type.RESUMED : Step.Type.TAIL);
            if (draws != null) {
                draws.continuePass(writer.obstacle() == null);
            }
            return;
        }
        Target target = device.targets.of(attachments);
        if (target.multiview() && device.spareQueries != device.traits.spilledQueries()) {
            device.spareQueries = device.traits.spilledQueries();
        }
        endDraws();
        if (draws != null && writer.obstacle() == null) {
            draws.beginPass(target.subpasses() > 0);
        }
        int subpasses = inline && !suspends && !target.multiview() ? target.subpasses() : 0;
        pass = writer.open(PassKind.RENDER, target, subpasses);
        if (pass != null) {
            parts.begin(subpasses, shortLived);
            pass.rule = ThreadRules.name();
            pass.width = attachments.widthOf(target);
            pass.height = attachments.heightOf(target);
            pass.site = writer.finder.find(target, writer.path(pass.rule));
        } else {
            endDraws();
        }
    }

    /** Call after a begin that threw: the driver never saw it. */
    public void cancelPass() {
        // A pass that resumes was counted where it began, and has written nothing here.
        if (pass == null || pass.type == Step.Type.PASS) {
            writer.cancel(pass);
        } else {
            pass.type = Step.Type.IGNORED;
        }
        inPass = false;
        pass = null;
    }

    /** Call after the next subpass has begun. */
    public void nextSubpass(boolean inline) {
        if (pass != null && hasParts()) {
            parts.nextSubpass(pass, inline);
        }
    }

    /** Call before a render pass ends. */
    public void endDraws() {
        if (draws != null) {
            draws.leave();
        }
    }

    /** Call before per-tile execution begins (10640). */
    public void beginTiles() {
        if (draws != null) {
            draws.leave();
            device.health.say(VulkanCause.DRAWS_PER_TILE);
        }
    }

    /** Call before the end of a subpass, and before work in a pass that is not a draw. */
    public void pauseDraws() {
        if (draws != null) {
            draws.pause();
        }
    }

    /** Call after a render pass has ended. */
    public void endPass() {
        if (pass != null) {
            pass.commands = (int) (recording.calls.draws - drawsBefore);
            if (pass.type == Step.Type.TAIL) {
                writer.closeResumed(pass);
            } else if (pass.type == Step.Type.PASS) {
                if (!suspending) {
                    writer.close(pass);
                }
                parts.end(pass);
            }
        }
        if (inPass) {
            ThreadRules.endTag();
        }
        inPass = false;
        pass = null;
    }

    /** Call before a dispatch of compute work or rays. */
    public void dispatch(PassKind kind, long workgroups) {
        if (inPass) {
            // Generated commands inside a render pass are draws.
            draw(0, 0);
            return;
        }
        boolean timed = merged.add(kind, ObjectType.PIPELINE, programs.pipeline(kind), workgroups);
        if (draws != null && timed) {
            draws.dispatch(kind);
        } else if (draws != null) {
            // A dispatch that is not timed uses up its tag too, or the next pass would get it.
            ThreadRules.tag();
        }
    }

    /** Call after a dispatch, on a device with pipeline statistics. */
    public void dispatched() {
        if (buffers.hasSecondaries) {
            merged.endEarly();
        }
    }

    /** Call before a transfer or a build. */
    public void transfer(PassKind kind, ObjectType type, long destination) {
        if (!inPass) {
            merged.add(kind, type, destination, 0);
        }
    }

    /** Call after a dispatch, a transfer or a build that threw. */
    public void cancelWork() {
        if (!inPass) {
            merged.cancelLast();
        }
    }

    /** Call after a region has begun. */
    public void beginLabel(long textAddress) {
        merged.closeIfOutsidePass();
        Label label = device.labelAt(textAddress);
        if (hasParts()) {
            parts.push(label);
        }
        Step push = recording.add(Step.Type.PUSH);
        push.label = label;
        push.rule = ThreadRules.name();
        writer.regions.push(label, push.rule);
    }

    /** Call after a region has ended, which may have begun in another buffer (01912). */
    public void endLabel() {
        merged.closeIfOutsidePass();
        writer.regions.pop();
        // An empty region leaves no step behind, unless the pass that runs this secondary wants to see its regions.
        if (!inherited && recording.stepCount > 0 && recording.steps[recording.stepCount - 1].type == Step.Type.PUSH) {
            recording.stepCount--;
        } else {
            recording.add(Step.Type.POP);
        }
        if (hasParts()) {
            parts.pop();
        }
    }

    /**
     * Call before secondaries are executed, or video coding begins: no query of ours may stay open across them. A secondary
     * that continues a render pass shows that there is one, even if native code began it. Pass 0 if there is none.
     */
    public void interrupt(long firstSecondary) {
        TrackedBuffer first = firstSecondary == 0 ? null : buffers.get(firstSecondary);
        if (first != null && first.inherited && !inPass) {
            merged.enterUnseenPass();
            return;
        }
        pauseDraws();
        merged.closeIfOutsidePass();
    }

    /** Call after a secondary was executed. */
    public void executed(long secondaryHandle) {
        Recording inner = buffers.finished(secondaryHandle, pool.family);
        if (inner == null) {
            if (!inPass && buffers.overflowed) {
                recording.drop(1, VulkanCause.BUFFERS_FULL);
            } else if (!inPass) {
                recording.hasUncountedWork = true;
            }
            return;
        }
        recording.hasUncountedWork |= inner.hasUncountedWork;
        recording.calls.add(inner.calls);
        if (inner.stepCount + inner.dropped > 0) {
            recording.secondaries.add(inner);
            recording.add(Step.Type.EXECUTE);
            if (hasParts()) {
                parts.include(inner);
            }
        }
    }

    /** Call after the host has reset queries of its own. Resetting ours here too keeps that work out of what the host times. */
    public void hostResetQueries() {
        if (!inPass) {
            writer.reserveEarly();
        }
    }

    /** Call before the host begins a query: it may be one of statistics, and only one may be active (01922). */
    public void hostQuery() {
        if (device.hostCountsStatistics) {
            merged.giveUpStatistics();
        }
    }

    /** Only a pass that began in this buffer, and is timed, can have parts. */
    private boolean hasParts() {
        return pass != null && pass.type == Step.Type.PASS;
    }
}
