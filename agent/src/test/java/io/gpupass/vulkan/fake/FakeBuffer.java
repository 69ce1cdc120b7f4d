package io.gpupass.vulkan.fake;

import io.gpupass.vulkan.driver.QueryType;
import io.gpupass.vulkan.driver.QueueFamily;
import java.util.ArrayList;
import java.util.List;

/** A simulated command buffer of the host's, with the rules that can be checked as it is recorded. */
public final class FakeBuffer {
    /** One recording. */
    public static final class Content {
        final List<Command> commands = new ArrayList<>();
        public boolean simultaneous;
        public volatile boolean live = true;
    }

    final long handle;
    public final QueueFamily family;
    private final FakeGpu gpu;
    private final boolean isProtected;

    public Content content = new Content();

    /** Submits of it that the host cannot yet know to be complete. The device's lock guards it. */
    int pending;

    private boolean recording;
    private boolean inPass;
    private boolean mayStampInPass;
    private boolean hostQueryActive;
    private Command.BeginQuery active;
    private boolean activeBeganInPass;

    FakeBuffer(FakeGpu gpu, long handle, QueueFamily family, boolean isProtected) {
        this.gpu = gpu;
        this.handle = handle;
        this.family = family;
        this.isProtected = isProtected;
        gpu.buffers.put(handle, this);
    }

    void reset() {
        if (isPending()) {
            throw new IllegalStateException("The test resets a pending buffer.");
        }
        content.live = false;
        recording = false;
    }

    public void begin(boolean simultaneous, boolean continuesPass) {
        reset();
        content = new Content();
        content.simultaneous = simultaneous;
        recording = true;
        inPass = continuesPass;
        mayStampInPass = false;
        active = null;
    }

    void end() {
        gpu.check(active == null, Rule.STATISTICS_QUERY_SCOPE);
        recording = false;
    }

    public boolean isPending() {
        synchronized (gpu) {
            return pending > 0;
        }
    }

    public List<Command.Stamp> stamps() {
        return content.commands.stream()
                .filter(Command.Stamp.class::isInstance)
                .map(Command.Stamp.class::cast)
                .toList();
    }

    public long agentCommands() {
        return content.commands.stream().filter(Command.Ours.class::isInstance).count();
    }

    void add(Command command) {
        gpu.check(recording, Rule.RECORD_ONLY_WHILE_RECORDING);
        if (command instanceof Command.Ours ours) {
            checkOurs(ours);
        } else if (command instanceof Command.BeginPass pass) {
            inPass = true;
            mayStampInPass = pass.inline() && !pass.multiview();
            gpu.check(active == null || !pass.multiview(), Rule.STATISTICS_QUERY_SCOPE);
        } else if (command instanceof Command.NextSubpass next) {
            mayStampInPass &= next.inline();
        } else if (command instanceof Command.EndPass) {
            inPass = false;
        } else if (command instanceof Command.Execute) {
            gpu.check(active == null, Rule.STATISTICS_QUERY_SCOPE);
        } else if (command instanceof Command.HostQuery query) {
            gpu.check(active == null || !query.begins(), Rule.ONE_STATISTICS_QUERY_ACTIVE);
            hostQueryActive = query.begins();
        }
        content.commands.add(command);
    }

    private void checkOurs(Command.Ours command) {
        boolean capable = (family.canCopyQueries() || (command instanceof Command.Stamp && gpu.traits.hostReset()))
                && family.validBits() > 0;
        gpu.check(capable && !isProtected && !gpu.isOffLimits(), Rule.INJECT_NOTHING_HERE);
        if (command instanceof Command.Reset reset) {
            gpu.check(!inPass, Rule.NO_RESET_IN_PASS);
            lease(reset);
        } else if (command instanceof Command.Stamp stamp) {
            if (stamp.pool().has(stamp.query(), 1) && stamp.pool().at(stamp.query()).resetOnHost) {
                stamp.pool().at(stamp.query()).lessee = content;
            }
            gpu.check(!inPass || mayStampInPass, Rule.NO_STAMP_IN_THIS_PASS);
        } else if (command instanceof Command.BeginQuery begin) {
            gpu.check(active == null && !hostQueryActive, Rule.ONE_STATISTICS_QUERY_ACTIVE);
            gpu.check(family.graphics() || begin.pool().type != QueryType.ALL_STATISTICS, Rule.STATISTICS_SUPPORTED);
            active = begin;
            activeBeganInPass = inPass;
        } else if (command instanceof Command.EndQuery end) {
            boolean matches = new Command.BeginQuery(end.pool(), end.query()).equals(active);
            gpu.check(matches && activeBeganInPass == inPass, Rule.STATISTICS_QUERY_SCOPE);
            active = null;
        }
    }

    private void lease(Command.Reset reset) {
        for (int i = 0; i < reset.count(); i++) {
            FakeQueries.Query query = reset.pool().at(reset.first() + i);
            gpu.check(query.isFree(), Rule.QUERY_LEASED_ONCE);
            query.resetOnHost = false;
            query.lessee = content;
        }
    }
}
