package io.gpupass.vulkan.record;

import io.gpupass.model.CallCounter;
import io.gpupass.model.PassKind;
import io.gpupass.naming.labels.Label;
import io.gpupass.naming.rules.RuleName;
import io.gpupass.naming.rules.ThreadRules;
import io.gpupass.naming.sites.Attachments;
import io.gpupass.naming.sites.ObjectType;
import io.gpupass.naming.sites.Target;
import io.gpupass.vulkan.driver.BoundPrograms;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.DeviceDraws;
import io.gpupass.vulkan.driver.QueueFamily;
import io.gpupass.vulkan.driver.VulkanCause;
import org.jspecify.annotations.Nullable;

/**
 * Follows one of the host's command buffers. Each method says whether it comes before or after the host's call;
 * {@code commands} is the host's object for the buffer. Outside a recording that it saw begin, it does nothing.
 */
public final class TrackedBuffer {
    final HostPool pool;
    int indexInPool;

    /** True if the buffer was allocated before the agent was attached. It then has a stand-in pool of its own. */
    boolean ownsPool;

    private final DeviceContext device;
    private final HostBuffers buffers;
    private final Stamper stamper;
    private final PassWriter writer;
    private final MergedWork merged;
    private final RenderWork render;
    private final PassParts parts;

    /** It is null unless draws are sampled. */
    public final @Nullable DrawWriter draws;

    public final BoundPrograms programs = new BoundPrograms();

    /** The caller fills these in before {@link #beginPass}. */
    public final Attachments attachments = new Attachments();

    /** The host's object through which it was last drawn into, by which it is recognized without a look-up. */
    public @Nullable Object hostObject;

    /** The calls since the recording began. */
    private final CallCounter calls = new CallCounter();

    long handle;
    private boolean secondary;
    private @Nullable Recording current;
    private @Nullable Recording finished;

    private boolean submittedOnce;
    private long lastWorkgroups;

    TrackedBuffer(DeviceContext device, HostBuffers buffers, HostPool pool) {
        this.device = device;
        this.buffers = buffers;
        this.pool = pool;
        stamper = new Stamper(device, pool);
        DeviceDraws shared = device.draws;
        draws = shared == null ? null : new DrawWriter(device, shared, pool, programs);
        writer = new PassWriter(device, pool, stamper, draws);

        merged = new MergedWork(device, writer);
        parts = new PassParts(device, stamper);
        render = new RenderWork(writer, parts, calls, attachments);
    }

    void allocated(long newHandle, boolean isSecondary) {
        handle = newHandle;
        secondary = isSecondary;
        submittedOnce = false;
        stamper.allocated();
        if (draws != null) {
            draws.allocated(isSecondary);
        }
    }

    void freed() {
        reset();
        hostObject = null;
        handle = 0;
    }

    /** Returns null unless the buffer can be submitted with a recording that was seen whole. */
    public @Nullable Recording finished() {
        return finished;
    }

    /** Returns the queue family of its pool, or null while that is not known. */
    public @Nullable QueueFamily family() {
        return pool.family;
    }

    /** The buffer is used with this family, which must therefore be that of its pool. */
    public void usedWith(@Nullable QueueFamily family) {
        if (pool.family == null) {
            pool.family = family;
        }
    }

    public CallCounter calls() {
        return calls;
    }

    /** Call before a draw. Both numbers are zero unless it is a single direct draw. */
    public void draw(Object commands, long vertices, long instances) {
        calls.draws++;
        if (draws != null) {
            draws.draw(commands, vertices, instances);
        }
    }

    public void bindDescriptors() {
        calls.textures++;
        if (draws != null) {
            draws.bindDescriptors();
        }
    }

    /** Call after the buffer is reset. */
    public void reset() {
        Recording old = current != null ? current : finished;
        current = null;
        finished = null;
        if (old != null) {
            submittedOnce = old.submits == 1;
            if (draws != null) {
                draws.discarded(old);
            }
            Recording samples = old.samples;
            pool.leases.retire(old);
            if (samples != null) {
                pool.leases.retire(samples);
            }
        }
    }

    /** Call after a successful begin. */
    public void begin(boolean oneTime, boolean renderPassContinue, boolean simultaneous) {
        reset();
        // This is true if the host is likely to record the buffer again rather than submit one recording for ever.
        boolean shortLived = oneTime || submittedOnce;
        render.beginBuffer(renderPassContinue && (secondary || ownsPool), shortLived);
        programs.clear();
        calls.clear();
        calls.isComplete = device.options.counts();
        stamper.begin(oneTime && !secondary && !ownsPool);
        writer.begin(shortLived, secondary, simultaneous);
        merged.beginBuffer();
        Recording recording = pool.leases.newRecording();
        recording.simultaneous = simultaneous;
        current = recording;
        if (draws != null) {
            draws.begin(recording, oneTime);
            if (render.isInherited()) {
                draws.continuePass(writer.canStamp());
            }
        }
    }

    /** Call before the end. It writes only to close dispatches or transfers, so never after a suspended pass. */
    public void end(Object commands) {
        if (current != null) {
            merged.close(commands, current);
            if (draws != null) {
                draws.leave(commands);
            }
            stamper.end();
            writer.finder.endBuffer();
            // Outside a pass the tag stays: this buffer may be an upload for the draw that the tag is meant for.
            if (render.isInside()) {
                ThreadRules.endTag();
            }
            current.calls.take(calls);
            finished = current;
            current = null;
        }
    }

    /** Call before a render pass begins. */
    public void beginPass(Object commands, boolean inline, boolean suspends, boolean resumes) {
        if (current == null) {
            return;
        }
        merged.close(commands, current);

        if (resumes) {
            render.enter(suspends, true);
            if (draws != null) {
                draws.continuePass(writer.canStamp());
            }
        } else {
            Target target = device.targets.of(attachments);
            if (target.multiview() && device.spareQueries != device.traits.spilledQueries()) {
                device.spareQueries = device.traits.spilledQueries();
            }
            if (draws != null) {
                draws.beginPass(commands, writer.canStamp(), target.subpasses() > 0);
            }
            if (!render.begin(commands, current, target, inline, suspends) && draws != null) {
                draws.leave(commands);
            }
        }
    }

    /** Call after a begin that threw: the driver never saw it. */
    public void cancelPass(Object commands) {
        if (current != null) {
            render.cancel(commands, current);
        }
    }

    /** Call after the next subpass has begun. */
    public void nextSubpass(Object commands, boolean inline) {
        if (current != null && render.isTimed()) {
            parts.nextSubpass(commands, current, inline);
        }
    }

    /** Call after a render pass has ended. */
    public void endPass(Object commands) {
        if (current != null && render.isInside()) {
            render.end(commands, current);
            ThreadRules.endTag();
        }
    }

    /** Call before a dispatch of compute work or rays. */
    public void dispatch(Object commands, PassKind kind, long workgroups) {
        if (current != null && !render.isInside()) {
            Step pass = merged.add(commands, current, kind, ObjectType.PIPELINE, programs.pipeline(kind));
            calls.dispatches++;
            lastWorkgroups = workgroups;
            if (pass != null) {
                pass.commands++;
                pass.workgroups += workgroups;
            }
            if (pass != null && draws != null) {
                draws.dispatch(commands, kind);
            } else if (draws != null) {
                // A dispatch that is not timed uses up its tag too, or the next pass would get it.
                ThreadRules.tag();
            }
        } else {
            // Generated commands inside a render pass are draws.
            draw(commands, 0, 0);
        }
    }

    /** Call after a dispatch, on a device with pipeline statistics. */
    public void dispatched(Object commands) {
        if (current != null && buffers.hasSecondaries()) {
            merged.endEarly(commands, current);
        }
    }

    /** Call before a transfer or a build. */
    public void transfer(Object commands, PassKind kind, ObjectType type, long destination) {
        if (current != null && !render.isInside()) {
            lastWorkgroups = 0;
            merged.add(commands, current, kind, type, destination);
        }
    }

    /** Call after a dispatch that threw. */
    public void cancelDispatch(Object commands) {
        if (current != null && !render.isInside()) {
            calls.dispatches--;
            if (merged.pass != null) {
                merged.pass.commands--;
            }
        }
        cancelWork(commands);
    }

    /** Call after a transfer or a build that threw. */
    public void cancelWork(Object commands) {
        if (current != null && !render.isInside()) {
            merged.cancelLast(commands, current, lastWorkgroups);
        }
    }

    /** Call after a region has begun. */
    public void beginLabel(Object commands, long textAddress) {
        if (current != null) {
            merged.closeIfOutsidePass(commands, current);
            Label label = device.labels.at(textAddress);
            RuleName rule = ThreadRules.name();
            writer.regions.push(label, rule);
            Step push = current.add(Step.Type.PUSH);
            push.label = label;
            push.rule = rule;
            if (render.isTimed()) {
                parts.push(commands, current, label);
            }
        }
    }

    /** Call after a region has ended, which may have begun in another buffer (01912). */
    public void endLabel(Object commands) {
        if (current != null) {
            merged.closeIfOutsidePass(commands, current);
            writer.regions.pop();
            if (render.isInherited()) {
                // The pass that runs this secondary wants to see its regions.
                current.add(Step.Type.POP);
            } else {
                current.addPop();
            }
            if (render.isTimed()) {
                parts.pop(commands, current);
            }
        }
    }

    /**
     * Call before secondaries are executed, or video coding begins: no query of ours may stay open across them. A secondary
     * that continues a render pass shows that there is one, even if native code began it. Pass 0 if there is none.
     */
    public void interrupt(Object commands, long firstSecondary) {
        TrackedBuffer first = firstSecondary == 0 ? null : buffers.get(firstSecondary);
        if (current != null && first != null && first.render.isInherited() && !render.isInside()) {
            merged.enterUnseenPass(current);
            return;
        }
        if (draws != null) {
            draws.pause(commands);
        }
        if (current != null) {
            merged.closeIfOutsidePass(commands, current);
        }
    }

    /** Call after a secondary was executed. */
    public void executed(long secondaryHandle) {
        if (current == null) {
            return;
        }
        TrackedBuffer buffer = buffers.get(secondaryHandle);
        if (buffer != null) {
            buffer.usedWith(pool.family);
        }
        Recording inner = buffer == null ? null : buffer.finished;
        if (inner == null && buffers.hasOverflowed() && !render.isInside()) {
            current.drop(1, VulkanCause.BUFFERS_FULL);
        } else if (inner == null ? !render.isInside() : inner.hasUncountedWork) {
            current.hasUncountedWork = true;
        }
        if (inner != null) {
            calls.add(inner.calls);
        }
        if (inner != null && inner.stepCount() + inner.dropped > 0) {
            current.addSecondary(inner);
            if (render.isTimed()) {
                parts.include(inner);
            }
        }
    }

    /**
     * Call after the host has reset queries of its own. Resetting ours here too keeps that work out of what the host times.
     */
    public void hostResetQueries(Object commands) {
        if (current != null && !render.isInside()) {
            writer.reserveEarly(commands, current);
        }
    }

    /** Call before the host begins a query: it may be one of statistics, and only one may be active (01922). */
    public void hostQuery(Object commands) {
        Step pass = current == null ? null : merged.pass;
        if (pass != null && device.hostCountsStatistics && pass.statistic != Step.NONE) {
            stamper.endStatistics(commands);
            pass.statistic = Step.NONE;
            device.health.say(VulkanCause.HOST_STATISTICS);
        }
    }
}
