package io.gpupass.capture;

import io.gpupass.naming.Attachments;
import io.gpupass.naming.Label;
import io.gpupass.naming.ObjectType;
import io.gpupass.naming.Target;
import io.gpupass.timing.PassKind;
import org.jspecify.annotations.Nullable;

/**
 * Follows one of the host's command buffers. Each method says whether it comes before or after the host's call;
 * {@code commands} is the host's object for the buffer. Outside a recording that it saw begin, it does nothing.
 */
public final class Recorder {
    private static final int BIND_GRAPHICS = 0;
    private static final int BIND_COMPUTE = 1;

    final HostPool pool;
    int indexInPool;

    /** Its real pool is unknown, so it has a stand-in to itself. */
    boolean ownsPool;

    private final Device device;
    private final HostBuffers buffers;
    private final Stamper stamper;
    private final PassWriter writer;
    private final PassNamer namer;
    private final MergedWork merged;
    private final PassParts parts;
    private final Attachments attachments = new Attachments();

    private long handle;
    private boolean secondary;
    private @Nullable Recording current;
    private @Nullable Recording finished;

    /** Whether the host is likely to record the buffer again rather than submit one recording for ever. */
    private boolean shortLived;

    private boolean submittedOnce;
    private boolean continuesPass;
    private boolean inPass;
    private boolean suspending;
    private boolean resumed;
    private boolean needsSite;
    private @Nullable Step renderPass;

    private long graphicsPipeline;
    private long computePipeline;
    private long raysPipeline;
    private long firstPipelineInPass;
    private long lastWorkgroups;

    Recorder(Device device, HostBuffers buffers, HostPool pool) {
        this.device = device;
        this.buffers = buffers;
        this.pool = pool;
        stamper = new Stamper(device, pool);
        writer = new PassWriter(device, pool, stamper);
        namer = new PassNamer(device);
        merged = new MergedWork(device, writer, namer);
        parts = new PassParts(device, stamper);
    }

    void allocated(long newHandle, boolean isSecondary) {
        handle = newHandle;
        secondary = isSecondary;
        submittedOnce = false;
        stamper.allocated();
    }

    void freed() {
        reset();
        handle = 0;
    }

    long handle() {
        return handle;
    }

    /** Null unless the buffer can be submitted with a recording that was seen whole. */
    @Nullable
    Recording finished() {
        return finished;
    }

    /** After the buffer is reset. */
    public void reset() {
        Recording old = current != null ? current : finished;
        current = null;
        finished = null;
        if (old != null) {
            submittedOnce = old.submits == 1;
            pool.leases.retire(old);
        }
    }

    /** After a successful begin. */
    public void begin(boolean oneTime, boolean renderPassContinue, boolean simultaneous) {
        reset();
        shortLived = oneTime || submittedOnce;
        continuesPass = renderPassContinue && (secondary || ownsPool);
        inPass = continuesPass;
        renderPass = null;
        graphicsPipeline = 0;
        computePipeline = 0;
        raysPipeline = 0;
        stamper.begin(oneTime && !secondary && !ownsPool);
        // A recording that may outlast the pause gets its stamps all the same.
        writer.begin(shortLived && device.health.isPaused(), secondary, simultaneous);
        namer.beginBuffer(handle);
        merged.clear();
        Recording recording = pool.leases.newRecording();
        recording.simultaneous = simultaneous;
        current = recording;
    }

    /** Before the end. Nothing is written unless merged work is open, which rules out a suspended pass. */
    public void end(Object commands) {
        Recording recording = current;
        if (recording != null) {
            merged.close(commands, recording);
            stamper.end();
            namer.endBuffer(recording);
            current = null;
            finished = recording;
        }
    }

    /** To be filled for {@link #beginPass}. */
    public Attachments attachments() {
        return attachments;
    }

    /** Before a render pass begins. Nothing may stand before a resuming begin or after a suspending end (06015). */
    public void beginPass(Object commands, boolean inline, boolean suspends, boolean resumes) {
        Recording recording = current;
        if (recording == null) {
            return;
        }
        merged.close(commands, recording);
        inPass = true;
        continuesPass = false;
        suspending = suspends;
        resumed = resumes;
        renderPass = null;
        firstPipelineInPass = 0;
        if (resumes) {
            return;
        }
        Target target = device.targets.of(attachments);
        boolean open = inline && !suspends && !target.multiview() && target.subpasses() > 0;
        // A query begun outside a pass cannot end inside it (07007), and a later subpass may hold secondaries.
        boolean mayCount = open && target.subpasses() == 1;
        int stamps = open ? 1 + target.subpasses() : 2;
        Step pass = writer.open(commands, recording, PassKind.RENDER, stamps, open, mayCount);
        if (pass != null) {
            parts.begin(open, target.subpasses(), shortLived);
            renderPass = pass;
            needsSite = namer.beginRenderPass(pass, target);
        }
    }

    /** After a begin that threw: the driver never saw it. */
    public void cancelPass(Object commands) {
        Recording recording = current;
        Step pass = renderPass;
        inPass = false;
        renderPass = null;
        if (recording != null && pass != null) {
            pass.type = Step.Type.CANCELLED;
            recording.passes--;
            // A run has one statistics query for every two stamps.
            writer.close(commands, recording, pass);
        }
    }

    /** After the next subpass has begun. */
    public void nextSubpass(Object commands, boolean inline) {
        if (current != null && renderPass != null) {
            parts.nextSubpass(commands, current, inline);
        }
    }

    /** After a render pass has ended. */
    public void endPass(Object commands) {
        Recording recording = current;
        Step pass = renderPass;
        if (recording == null || !inPass) {
            return;
        }
        inPass = false;
        renderPass = null;
        if (resumed && !suspending) {
            writer.closeResumed(commands, recording);
        } else if (pass != null) {
            if (!suspending) {
                writer.close(commands, recording, pass);
            }
            parts.end(recording, pass);
            if (needsSite) {
                namer.endRenderPass(pass, firstPipelineInPass != 0 ? firstPipelineInPass : graphicsPipeline);
            }
        }
    }

    /** Before a dispatch of compute work or rays. */
    public void dispatch(Object commands, PassKind kind, long workgroups) {
        if (current != null && !inPass) {
            long pipeline = kind == PassKind.RAYS ? raysPipeline : computePipeline;
            Step pass = merged.add(commands, current, kind, 0, ObjectType.PIPELINE, pipeline);
            lastWorkgroups = workgroups;
            if (pass != null) {
                pass.workgroups += workgroups;
            }
        }
    }

    /** Before a transfer or a build. {@code command} is any number that is the same for the same Vulkan command. */
    public void transfer(Object commands, PassKind kind, long command, ObjectType type, long destination) {
        if (current != null && !inPass) {
            lastWorkgroups = 0;
            merged.add(commands, current, kind, command, type, destination);
        }
    }

    /** After a dispatch, transfer or build that threw. */
    public void cancelWork(Object commands) {
        if (current != null && !inPass) {
            merged.cancelLast(commands, current, lastWorkgroups);
        }
    }

    public void bindPipeline(int bindPoint, long pipeline) {
        if (bindPoint == BIND_GRAPHICS) {
            graphicsPipeline = pipeline;
            firstPipelineInPass = firstPipelineInPass == 0 ? pipeline : firstPipelineInPass;
        } else if (bindPoint == BIND_COMPUTE) {
            computePipeline = pipeline;
        } else {
            raysPipeline = pipeline;
        }
    }

    /** Shader objects take the place of pipelines, whose names then no longer apply. */
    public void bindShaders() {
        graphicsPipeline = 0;
        computePipeline = 0;
    }

    /** After a region has begun. */
    public void beginLabel(Object commands, long textAddress) {
        Recording recording = current;
        if (recording != null) {
            merged.close(commands, recording);
            Label label = device.labels.at(textAddress);
            namer.regions.push(label);
            recording.add(Step.Type.PUSH).label = label;
            if (renderPass != null) {
                parts.push(commands, recording, label);
            }
        }
    }

    /** After a region has ended, which may have begun in another buffer (01912). */
    public void endLabel(Object commands) {
        Recording recording = current;
        if (recording != null) {
            merged.close(commands, recording);
            namer.regions.pop();
            if (continuesPass) {
                // The pass that runs this secondary wants to see its regions.
                recording.add(Step.Type.POP);
            } else {
                recording.addPop();
            }
            if (renderPass != null) {
                parts.pop(commands, recording);
            }
        }
    }

    /** Before secondaries are executed or video coding begins: no query of ours may stay open across them. */
    public void interrupt(Object commands) {
        if (current != null) {
            merged.close(commands, current);
        }
    }

    /** After a secondary was executed. */
    public void executed(long secondaryHandle) {
        Recording recording = current;
        if (recording == null) {
            return;
        }
        Recorder buffer = buffers.get(secondaryHandle);
        if (buffer != null && buffer.pool.family == null) {
            buffer.pool.family = pool.family;
        }
        Recording inner = buffer == null ? null : buffer.finished;
        if (inner == null && buffers.hasOverflowed() && !inPass) {
            recording.drop(1, Cause.BUFFERS_FULL);
        }
        if (inner != null && inner.stepCount() + inner.dropped > 0) {
            recording.secondaries.add(inner);
            recording.add(Step.Type.EXECUTE).secondary = inner;
            if (renderPass != null) {
                parts.include(inner);
            }
        }
    }

    /** After the host has reset queries of its own. Ours are reset here too, outside the times that it will take. */
    public void hostResetQueries(Object commands) {
        if (current != null && !inPass) {
            writer.reserveEarly(commands, current);
        }
    }

    /** Before the host begins a query: it may be one of statistics, and only one may be active (01922). */
    public void hostQuery(Object commands) {
        Step pass = current == null ? null : merged.openPass();
        if (pass != null && device.hostCountsStatistics && pass.statistic != Step.NONE) {
            stamper.endStatistics(commands);
            pass.statistic = Step.NONE;
            device.health.say(Cause.HOST_STATISTICS);
        }
    }
}
