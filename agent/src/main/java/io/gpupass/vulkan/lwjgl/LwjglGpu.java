package io.gpupass.vulkan.lwjgl;

import static io.gpupass.vulkan.lwjgl.OwnObjects.check;
import static org.lwjgl.system.MemoryUtil.memPutLong;

import io.gpupass.model.ClockReading;
import io.gpupass.vulkan.driver.DeviceTraits;
import io.gpupass.vulkan.driver.Gpu;
import io.gpupass.vulkan.driver.QueryType;
import io.gpupass.vulkan.driver.Readback;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.JNI;
import org.lwjgl.vulkan.EXTCalibratedTimestamps;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VKCapabilitiesDevice;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkFenceCreateInfo;
import org.lwjgl.vulkan.VkQueryPoolCreateInfo;

/**
 * The agent's Vulkan calls. Those on the host's command buffers and queues go straight to the driver: LWJGL's methods
 * would need a wrapper object, and the hooks would take the call for the host's.
 */
final class LwjglGpu implements Gpu {
    private static final int TOP = VK10.VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT;
    private static final int BOTTOM = VK10.VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT;
    private static final int COMPUTE_COUNTER = VK10.VK_QUERY_PIPELINE_STATISTIC_COMPUTE_SHADER_INVOCATIONS_BIT;
    private static final int ALL_COUNTERS = VK10.VK_QUERY_PIPELINE_STATISTIC_VERTEX_SHADER_INVOCATIONS_BIT
            | VK10.VK_QUERY_PIPELINE_STATISTIC_CLIPPING_INVOCATIONS_BIT
            | VK10.VK_QUERY_PIPELINE_STATISTIC_CLIPPING_PRIMITIVES_BIT
            | VK10.VK_QUERY_PIPELINE_STATISTIC_FRAGMENT_SHADER_INVOCATIONS_BIT
            | COMPUTE_COUNTER;

    /** The clock is read several times and the quickest reading is kept, because the thread may be preempted. */
    private static final int CLOCK_READINGS = 3;

    private static final long FENCE_POLL_NS = 1_000_000L;

    private final VkDevice device;
    private final VKCapabilitiesDevice driver;
    private final DeviceTraits traits;
    private final long hostReset;
    private final OwnObjects objects;
    private final Arena memory = new Arena();
    private final Readbacks readbacks;
    private long results;
    private long resultsBytes;

    LwjglGpu(VkDevice device, DeviceTraits traits) {
        this.device = device;
        this.traits = traits;
        driver = device.getCapabilities();
        String reset = driver.VK_EXT_host_query_reset ? "vkResetQueryPoolEXT" : "vkResetQueryPool";
        hostReset = traits.hostReset() ? VK10.nvkGetDeviceProcAddr(device, memory.ascii(reset)) : 0;
        objects = new OwnObjects(device.address());
        readbacks = new Readbacks(device, objects, memory, traits.events());
    }

    @Override
    public long createQueryPool(QueryType type, int queries) {
        try (VkQueryPoolCreateInfo info = VkQueryPoolCreateInfo.calloc()) {
            info.sType(VK10.VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO).queryCount(queries + traits.spilledQueries());
            if (type == QueryType.TIMESTAMP) {
                info.queryType(VK10.VK_QUERY_TYPE_TIMESTAMP);
            } else {
                info.queryType(VK10.VK_QUERY_TYPE_PIPELINE_STATISTICS);
                info.pipelineStatistics(type == QueryType.ALL_STATISTICS ? ALL_COUNTERS : COMPUTE_COUNTER);
            }
            return objects.create(
                    "vkCreateQueryPool", driver.vkCreateQueryPool, driver.vkDestroyQueryPool, info.address());
        }
    }

    @Override
    public void resetQueries(long commands, long pool, int first, int count) {
        JNI.callPJV(commands, pool, first, count, driver.vkCmdResetQueryPool);
    }

    @Override
    public void resetQueriesOnHost(long pool, int first, int count) {
        JNI.callPJV(device.address(), pool, first, count, hostReset);
    }

    /** The device's lock keeps two threads from using {@code results} at once. */
    @Override
    public boolean readQueries(QueryType type, long pool, int first, int count, long[] words, int firstWord) {
        long stride = (long) type.words * Long.BYTES;
        long bytes = count * stride;
        if (bytes > resultsBytes) {
            results = memory.allocate(2 * bytes);
            resultsBytes = 2 * bytes;
        }
        long function = driver.vkGetQueryPoolResults;
        int result = JNI.callPJPPJI(
                device.address(), pool, first, count, bytes, results, stride, VK10.VK_QUERY_RESULT_64_BIT, function);
        check("vkGetQueryPoolResults", result);
        for (int i = 0; result == VK10.VK_SUCCESS && i < count * type.words; i++) {
            words[firstWord + i] = Native.element(results, i);
        }
        return result == VK10.VK_SUCCESS;
    }

    @Override
    public void writeTimestamp(long commands, boolean top, long pool, int query) {
        JNI.callPJV(commands, top ? TOP : BOTTOM, pool, query, driver.vkCmdWriteTimestamp);
    }

    /**
     * Lavapipe queues a timestamp with its rasteriser's work, while dispatches and copies run at once, so they would
     * read as nothing. This barrier orders nothing by the specification, but makes it flush.
     */
    @Override
    public void flushTimestamp(long commands) {
        if (traits.defersTimestamps()) {
            JNI.callPPPPV(commands, TOP, BOTTOM, 0, 0, 0L, 0, 0L, 0, 0L, driver.vkCmdPipelineBarrier);
        }
    }

    @Override
    public void beginQuery(long commands, long pool, int query) {
        JNI.callPJV(commands, pool, query, 0, driver.vkCmdBeginQuery);
    }

    @Override
    public void endQuery(long commands, long pool, int query) {
        JNI.callPJV(commands, pool, query, driver.vkCmdEndQuery);
    }

    @Override
    public Readback createReadback(int family, int words) {
        return readbacks.create(family, words);
    }

    /** Returns the address at which the handle is kept, since the calls on fences take an array. */
    @Override
    public long createFence() {
        try (Arena arena = new Arena()) {
            long info = arena.struct(VkFenceCreateInfo.SIZEOF, VK10.VK_STRUCTURE_TYPE_FENCE_CREATE_INFO);
            long handle = objects.create("vkCreateFence", driver.vkCreateFence, driver.vkDestroyFence, info);
            long array = memory.allocate(Long.BYTES);
            memPutLong(array, handle);
            return array;
        }
    }

    @Override
    public void submitFence(long queue, long fence) {
        check("vkResetFences", VK10.nvkResetFences(device, 1, fence));
        check("vkQueueSubmit", JNI.callPPJI(queue, 0, 0L, Native.element(fence, 0), driver.vkQueueSubmit));
    }

    @Override
    public boolean awaitFence(long fence, long timeoutNs) {
        if (timeoutNs == 0) {
            return isSignalled(fence);
        }
        long start = System.nanoTime();
        int result = VK10.nvkWaitForFences(device, 1, fence, VK10.VK_TRUE, timeoutNs);
        if (result != VK10.VK_ERROR_OUT_OF_HOST_MEMORY && result != VK10.VK_ERROR_OUT_OF_DEVICE_MEMORY) {
            check("vkWaitForFences", result);
            return result == VK10.VK_SUCCESS;
        }
        // The fence is about to be destroyed, and may not be while it is pending (01120).
        while (!isSignalled(fence)) {
            if (System.nanoTime() - start > timeoutNs) {
                return false;
            }
            LockSupport.parkNanos(FENCE_POLL_NS);
        }
        return true;
    }

    private boolean isSignalled(long fence) {
        int result = VK10.vkGetFenceStatus(device, Native.element(fence, 0));
        check("vkGetFenceStatus", result);
        return result == VK10.VK_SUCCESS;
    }

    @Override
    public double readPeriodNs() {
        return new Hardware(device.getPhysicalDevice(), false).periodNs;
    }

    /** Reads the device's clock between two calls of {@link System#nanoTime}, so no time domain of the host is needed. */
    @Override
    public @Nullable ClockReading readClock() {
        if (!traits.info().calibrated()) {
            return null;
        }
        try (Arena arena = new Arena()) {
            int type = EXTCalibratedTimestamps.VK_STRUCTURE_TYPE_CALIBRATED_TIMESTAMP_INFO_EXT;
            long info = arena.struct(Layout.CALIBRATED_TIMESTAMP_INFO_KHR__SIZEOF, type);
            long tick = arena.allocate(2L * Long.BYTES);
            ClockReading best = null;
            for (int i = 0; i < CLOCK_READINGS; i++) {
                long before = System.nanoTime();
                int result =
                        EXTCalibratedTimestamps.nvkGetCalibratedTimestampsEXT(device, 1, info, tick, tick + Long.BYTES);
                long errorNs = (System.nanoTime() - before + 1) / 2;
                check("vkGetCalibratedTimestampsEXT", result);
                if (best == null || errorNs < best.errorNs()) {
                    best = new ClockReading(Native.element(tick, 0), before + errorNs, errorNs);
                }
            }
            return best;
        }
    }

    @Override
    public void destroy() {
        objects.destroyAll();
        memory.close();
    }
}
