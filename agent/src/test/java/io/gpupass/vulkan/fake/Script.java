package io.gpupass.vulkan.fake;

import io.gpupass.model.PassKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** Unrolls a queue's submitted commands into the steps that it will take, and notes the passes that they make. */
final class Script {
    private static final int TICKS_BETWEEN_BUFFERS = 7;

    final List<Executed> executed = new ArrayList<>();

    private final FakeGpu gpu;
    private final FakeQueue queue;
    private final List<String> regions = new ArrayList<>();
    private final ArrayDeque<Executed> parts = new ArrayDeque<>();
    private Command.BeginPass pass;
    private Executed open;
    private Executed subpass;
    private int subpasses;
    private boolean suspended;

    Script(FakeGpu gpu, FakeQueue queue) {
        this.gpu = gpu;
        this.queue = queue;
    }

    /** Adds the buffer and its secondaries to {@code pending}. */
    void add(FakeBuffer buffer, long frame, List<FakeBuffer> pending) {
        if (!buffer.content.live || !buffer.family.equals(queue.family)) {
            throw new IllegalStateException("The test submits an invalid buffer.");
        }
        buffer.pending++;
        pending.add(buffer);
        queue.then(() -> queue.work(TICKS_BETWEEN_BUFFERS));
        Executed merged = null;
        for (Command command : buffer.content.commands) {
            if (command instanceof Command.Ours ours) {
                add(ours, buffer.content.simultaneous);
            } else if (command instanceof Command.Work work) {
                queue.awaitSemaphore();
                if (work.kind() != PassKind.RENDER && (merged == null || merged.kind != work.kind())) {
                    merged = begin(work.kind(), false, String.join("/", regions), frame);
                }
                queue.then(() -> queue.work(work.ticks()));
                end(merged);
            } else if (!(command instanceof Command.HostQuery)) {
                merged = null;
                follow(command, frame, pending);
            }
        }
    }

    void add(Command.Ours command, boolean simultaneous) {
        gpu.check(!suspended, Rule.NOTHING_IN_OR_BETWEEN_SUSPENDED_PASSES);
        queue.then(command, simultaneous);
    }

    private void follow(Command command, long frame, List<FakeBuffer> pending) {
        if (command instanceof Command.BeginPass begin) {
            pass = begin;
            suspended = begin.suspends() || begin.resumes();
            if (!begin.resumes()) {
                open = begin(PassKind.RENDER, false, String.join("/", regions), frame);
                subpasses = 0;
                subpass = begin(PassKind.RENDER, true, "subpass 0", frame);
            }
        } else if (command instanceof Command.NextSubpass) {
            end(subpass);
            subpass = begin(PassKind.RENDER, true, "subpass " + ++subpasses, frame);
        } else if (command instanceof Command.EndPass) {
            suspended = pass.suspends();
            pass = null;
            end(open);
            end(subpass);
            if (subpasses == 0 && !suspended) {
                executed.remove(executed.lastIndexOf(subpass));
            }
        } else if (command instanceof Command.BeginLabel label && pass != null) {
            parts.push(begin(PassKind.RENDER, true, label.text(), frame));
        } else if (command instanceof Command.BeginLabel label) {
            regions.add(label.text());
        } else if (command instanceof Command.EndLabel && !parts.isEmpty()) {
            end(parts.pop());
        } else if (command instanceof Command.EndLabel && !regions.isEmpty()) {
            regions.remove(regions.size() - 1);
        } else if (command instanceof Command.Execute execute) {
            add(execute.secondary(), frame, pending);
        }
    }

    private Executed begin(PassKind kind, boolean part, String label, long frame) {
        Executed run = new Executed(kind, part, label, frame);
        executed.add(run);
        queue.then(() -> run.beginTick = queue.tick());
        return run;
    }

    private void end(Executed run) {
        if (run != null) {
            queue.then(() -> run.endTick = queue.tick());
        }
    }
}
