package io.gpupass.vulkan.lwjgl;

import io.gpupass.boot.Hook;
import io.gpupass.frames.Blocking;
import io.gpupass.vulkan.Call;
import io.gpupass.vulkan.VulkanApi;
import io.gpupass.vulkan.driver.GpuException;
import io.gpupass.vulkan.record.TrackedBuffer;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkQueue;

/** Receives the host's Vulkan calls. Anything that the agent throws stops the timing and never reaches the host. */
public final class VulkanHook extends Hook {
    private static final Call[] CALLS = Call.values();
    private static final int DRAW = List.of(CALLS).indexOf(Call.DRAW);
    private static final int BIND_DESCRIPTORS = List.of(CALLS).indexOf(Call.BIND_DESCRIPTORS);

    private final VulkanApi api;
    private final HostDevices devices;
    private final DrawCalls drawCalls;
    private final CopyCalls copies = new CopyCalls();
    private final boolean counts;
    private final boolean draws;

    public VulkanHook(VulkanApi api) {
        this.api = api;
        counts = api.options.counts();
        draws = api.options.draws();
        devices = new HostDevices(api);
        drawCalls = new DrawCalls(devices);
    }

    /** This and {@link #after} are small enough to be inlined, so that a draw pays for no other call's code. */
    @Override
    public long before(int number, @Nullable Object self, long a, long b, long c) {
        if (number == DRAW || number == BIND_DESCRIPTORS) {
            drawOrBind(number == DRAW, self, a, b);
            return 0;
        }
        return beforeOther(CALLS[number], self, a, b, c);
    }

    @Override
    public int after(int number, @Nullable Object self, long a, long b, long c, long token, int result) {
        return number == DRAW ? result : afterOther(CALLS[number], self, a, b, c, token, result);
    }

    private long beforeOther(Call call, @Nullable Object self, long a, long b, long c) {
        if (draws && DrawCalls.follows(call)) {
            beforeForDraws(call, self, a, b);
        }
        if (call.when == Call.When.AFTER || call.on == Call.On.DRAWS) {
            return 0;
        }
        try {
            if (counts && (call == Call.DESTROY_DEVICE || call == Call.DESTROY_COMMAND_POOL)) {
                drawCalls.forgetBuffers();
            } else if (counts && (call == Call.DESTROY_OBJECT || call == Call.VMA_DESTROY)) {
                copies.destroyed(a, b);
            }
            if (call.on == Call.On.LIBRARY) {
                return devices.before(call, self, a, b);
            }
            HostDevice device = deviceOf(self);
            if (device == null) {
                return 0;
            }
            switch (call.on) {
                case BUFFER -> BufferCalls.before(device, copies, call, self, a, b, c);
                case DEVICE -> DeviceCalls.before(device, call, a, b);
                case QUEUE -> {
                    return QueueCalls.before(device, call, (VkQueue) self, a, b);
                }
                default -> {
                    return System.nanoTime();
                }
            }
        } catch (Throwable failure) {
            api.fault(failure);
        }
        return 0;
    }

    private int afterOther(Call call, @Nullable Object self, long a, long b, long c, long token, int result) {
        boolean endsStatistics = call == Call.DISPATCH && api.options.stats();
        if (call.when == Call.When.BEFORE
                || (call.when == Call.When.UNDONE_ON_THROW && result != THROWN && !endsStatistics)) {
            return result;
        }
        try {
            if (call.on == Call.On.LIBRARY) {
                return call == Call.CREATE_INSTANCE
                        ? devices.instances.created(a, c, token, result)
                        : devices.created(self, a, c, token, result);
            }
            if (call.on == Call.On.COUNTS) {
                if (result == VK10.VK_SUCCESS) {
                    copies.created(call, a, b);
                }
                return result;
            }
            HostDevice device = deviceOf(self);
            if (device == null) {
                return result;
            }
            if (result == GpuException.DEVICE_LOST) {
                device.capture().lost();
            }
            switch (call.on) {
                case BUFFER -> BufferCalls.after(device, call, (VkCommandBuffer) self, a, b, result);
                case DEVICE -> DeviceCalls.after(device, call, (VkDevice) Objects.requireNonNull(self), a, b, result);
                case QUEUE -> QueueCalls.after(device, call, (VkQueue) self, a, b, token, result);
                case DRAWS -> {}
                default -> blocked(device, call, token, result);
            }
            if (draws
                    && result >= 0
                    && DrawCalls.follows(call)
                    && device.capture().draws() != null) {
                DrawCalls.after(device, call, self, a, b, c);
            }
        } catch (Throwable failure) {
            api.fault(failure);
        }
        return result;
    }

    private void drawOrBind(boolean isDraw, @Nullable Object self, long vertices, long instances) {
        try {
            TrackedBuffer buffer = self instanceof VkCommandBuffer commands ? drawCalls.bufferOf(commands) : null;
            if (self != null && buffer != null && isDraw) {
                buffer.draw(self, vertices, instances);
            } else if (buffer != null) {
                buffer.bindDescriptors();
            }
        } catch (Throwable failure) {
            api.fault(failure);
        }
    }

    private void beforeForDraws(Call call, @Nullable Object self, long a, long b) {
        try {
            HostDevice device = deviceOf(self);
            if (device != null && device.capture().draws() != null) {
                DrawCalls.before(device, call, self, a, b);
            }
        } catch (Throwable failure) {
            api.fault(failure);
        }
    }

    private static void blocked(HostDevice device, Call call, long startNanos, int result) {
        if (startNanos != 0) {
            Blocking kind =
                    call == Call.WAIT ? Blocking.WAIT : call == Call.COMPILE ? Blocking.PIPELINE : Blocking.PRESENT;
            device.capture().queues.blocked(kind, System.nanoTime() - startNanos);
        }
        if ((call == Call.WAIT || call == Call.POLL) && result == 0) {
            device.capture().waited();
        }
    }

    private @Nullable HostDevice deviceOf(@Nullable Object given) {
        Object self = DrawCalls.first(given);
        if (self instanceof VkCommandBuffer buffer) {
            return devices.of(buffer.getDevice());
        }
        if (self instanceof VkQueue queue) {
            return devices.of(queue.getDevice());
        }
        return self instanceof VkDevice device ? devices.of(device) : null;
    }
}
