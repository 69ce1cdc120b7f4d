package io.gpupass.demo.vulkan;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.*;

import io.gpupass.demo.vulkan.Frames.Frame;
import java.nio.LongBuffer;
import java.util.stream.IntStream;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkQueryPoolCreateInfo;

/** Hand-written timestamps around a fixed number of laps in each frame: the work that the agent saves a program. */
public final class Stopwatch {
    private final Adapter adapter;
    private final int queries;
    private final long pool;
    private final Buffer.Mapped ticks;
    private final boolean[] unread = new boolean[Frames.IN_FLIGHT];
    private double totalMs;
    private double lastMs;

    public Stopwatch(Scope scope, int laps) {
        adapter = scope.gpu().adapter();
        if (adapter.timestampBits() == 0) {
            throw new Failure(adapter.name() + " has no timestamps");
        }
        queries = 2 * laps;
        ticks = Buffer.readback(scope, Frames.IN_FLIGHT * queries * Long.BYTES);
        try (MemoryStack stack = stackPush()) {
            var info = VkQueryPoolCreateInfo.calloc(stack)
                    .sType$Default()
                    .queryType(VK_QUERY_TYPE_TIMESTAMP)
                    .queryCount(Frames.IN_FLIGHT * queries);
            pool = scope.create(
                    "a query pool",
                    (device, out) -> vkCreateQueryPool(device, info, null, out),
                    VK10::vkDestroyQueryPool);
        }
    }

    public void beginFrame(Frame frame) {
        read(frame.slot());
        vkCmdResetQueryPool(frame.commands(), pool, frame.slot() * queries, queries);
    }

    public void start(Frame frame, int lap) {
        vkCmdWriteTimestamp(
                frame.commands(), VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, pool, frame.slot() * queries + 2 * lap);
    }

    public void stop(Frame frame, int lap) {
        vkCmdWriteTimestamp(
                frame.commands(), VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool, frame.slot() * queries + 2 * lap + 1);
    }

    /** The GPU copies the ticks out, because {@code vkGetQueryPoolResults} waits for the whole device on lavapipe. */
    public void endFrame(Frame frame) {
        int first = frame.slot() * queries;
        vkCmdCopyQueryPoolResults(
                frame.commands(),
                pool,
                first,
                queries,
                ticks.handle(),
                (long) first * Long.BYTES,
                Long.BYTES,
                VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
        Barriers.transferToHost(frame.commands());
        unread[frame.slot()] = true;
    }

    /** The laps of the latest frame that is known to be finished. */
    public double lastMs() {
        return lastMs;
    }

    /** The laps of all frames. The GPU must be idle. */
    public double totalMs() {
        IntStream.range(0, Frames.IN_FLIGHT).forEach(this::read);
        return totalMs;
    }

    private void read(int slot) {
        if (!unread[slot]) {
            return;
        }
        unread[slot] = false;
        LongBuffer stamps = ticks.bytes().asLongBuffer();
        long mask = -1L >>> (Long.SIZE - adapter.timestampBits());
        long elapsed = 0;
        for (int i = slot * queries; i < (slot + 1) * queries; i += 2) {
            elapsed += (stamps.get(i + 1) - stamps.get(i)) & mask;
        }
        lastMs = elapsed * (adapter.periodNs() / 1e6);
        totalMs += lastMs;
    }
}
