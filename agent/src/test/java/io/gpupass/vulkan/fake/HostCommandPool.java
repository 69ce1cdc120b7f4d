package io.gpupass.vulkan.fake;

import io.gpupass.vulkan.driver.QueueFamily;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.Set;

/** A command pool of the simulated host. Like a driver, it hands out freed handles again. */
public final class HostCommandPool {
    public final QueueFamily family;
    public final Set<HostCommands> buffers = new LinkedHashSet<>();

    private final Host host;
    private final long handle;
    private final boolean isProtected;
    private final boolean seen;
    private final ArrayDeque<Long> freed = new ArrayDeque<>();

    /** The agent is told nothing of the creation of a pool that is not {@code seen}, or of its buffers. */
    public HostCommandPool(Host host, int family, boolean isProtected, boolean seen) {
        this.host = host;
        this.family = host.gpu.traits.families().get(family);
        this.isProtected = isProtected;
        this.seen = seen;
        handle = host.gpu.newHandle();
        if (seen) {
            host.capture.buffers.poolCreated(handle, family, isProtected);
        }
    }

    public HostCommands primary() {
        return allocate(false);
    }

    public HostCommands secondary() {
        return allocate(true);
    }

    public void free(HostCommands commands) {
        commands.buffer.reset();
        host.capture.buffers.freed(commands.buffer.handle);
        buffers.remove(commands);
        freed.push(commands.buffer.handle);
    }

    public void reset() {
        buffers.forEach(commands -> commands.buffer.reset());
        host.capture.buffers.poolReset(handle);
    }

    public void destroy() {
        buffers.forEach(commands -> commands.buffer.reset());
        host.capture.buffers.poolDestroyed(handle);
        buffers.clear();
    }

    private HostCommands allocate(boolean secondary) {
        long buffer = freed.isEmpty() ? host.gpu.newHandle() : freed.pop();
        if (seen) {
            host.capture.buffers.allocated(handle, buffer, secondary);
        }
        HostCommands commands = new HostCommands(host, new FakeBuffer(host.gpu, buffer, family, isProtected));
        buffers.add(commands);
        return commands;
    }
}
