package io.gpupass.vulkan.lwjgl;

import io.gpupass.boot.Hook;
import io.gpupass.frames.Blocking;
import io.gpupass.vulkan.Call;
import io.gpupass.vulkan.DeviceCapture;
import io.gpupass.vulkan.VulkanApi;
import io.gpupass.vulkan.driver.GpuException;
import io.gpupass.vulkan.record.TrackedBuffer;
import java.util.List;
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
    private final CopyCalls copies = new CopyCalls();

    public VulkanHook(VulkanApi api) {
        this.api = api;
        devices = new HostDevices(api);
    }

    /** This is small enough to be inlined, so that a draw or a bind, which come in thousands, pays for no other call's code. */
    @Override
    public long before(int number, @Nullable Object self, long a, long b, long c) {
        try {
            if (number != DRAW && number != BIND_DESCRIPTORS) {
                Call call = CALLS[number];
                // Samples of draws must end before some calls that are otherwise followed only afterwards.
                return call.when == Call.When.AFTER && !api.options.draws() ? 0 : beforeOther(call, self, a, b, c);
            }
            TrackedBuffer buffer = recording(self);
            if (buffer != null && number == DRAW) {
                buffer.draw(a, b);
            } else if (buffer != null) {
                buffer.bindDescriptors();
            }
        } catch (Throwable failure) {
            api.fault(failure);
        }
        return 0;
    }

    @Override
    public int after(int number, @Nullable Object self, long a, long b, long c, long token, int result) {
        Call call = CALLS[number];
        boolean endsStatistics = call == Call.DISPATCH && api.options.stats();
        if (call.when == Call.When.UNDONE_ON_THROW && result != THROWN && !endsStatistics) {
            return result;
        }
        try {
            if (!(self instanceof VkCommandBuffer commands)) {
                return afterOther(call, self, a, b, c, token, result);
            }
            HostDevice device = devices.of(commands.getDevice());
            if (device != null) {
                BufferCalls.after(device.buffers(), call, commands.address(), a, b, result);
            }
        } catch (Throwable failure) {
            api.fault(failure);
        }
        return result;
    }

    /** Only VMA's calls come here. The woven code keeps whatever this throws from the host. */
    @Override
    public void returned(
            int number,
            @Nullable Object self,
            long result,
            long a,
            long b,
            long c,
            long d,
            long e,
            long f,
            long g,
            long h) {
        if (devices.memory != null && result == VK10.VK_SUCCESS) {
            VmaCalls.follow(devices.memory, CALLS[number], self, a, b, c, d);
            if (e != 0 && api.options.counts()) {
                copies.created(a, e, d);
            }
        }
    }

    private long beforeOther(Call call, @Nullable Object self, long a, long b, long c) {
        Object first = Native.first(self);
        if (first instanceof VkCommandBuffer) {
            TrackedBuffer buffer = recording(first);
            if (buffer != null) {
                BufferCalls.before(buffer, copies, call, self, a, b, c);
            }
            return 0;
        }
        switch (call) {
            case WAIT, AWAIT_DISPLAY, COMPILE, PRESENT -> {
                return System.nanoTime();
            }
            case SUBMIT, SUBMIT_2 -> {
                return self instanceof VkQueue queue ? QueueCalls.submitting(devices, call, queue, a, b) : 0;
            }
            case CREATE_INSTANCE, CREATE_DEVICE -> {
                return devices.request(call, self, b);
            }
            case DESTROY_INSTANCE, UNLOAD -> devices.abandon(call, self);
            case VMA_DESTROY_BUFFER, VMA_DESTROY_IMAGE, VMA_FREE_PAGES -> destroyedByVma(call, self, a, b, c);
            case DESTROY_DEVICE -> devices.destroy(self instanceof VkDevice device ? device.address() : 0);
            case DESTROY_OBJECT, FREE_BUFFERS -> {
                HostDevice device = devices.ofCall(self);
                if (device != null) {
                    DeviceCalls.before(device, call, a, b);
                }
                if (call == Call.DESTROY_OBJECT && api.options.counts()) {
                    copies.destroyed(b, a);
                }
            }
            default -> {}
        }
        return 0;
    }

    private void destroyedByVma(Call call, @Nullable Object self, long handle, long allocator, long allocation) {
        if (call != Call.VMA_FREE_PAGES) {
            int type = call == Call.VMA_DESTROY_IMAGE ? VK10.VK_OBJECT_TYPE_IMAGE : VK10.VK_OBJECT_TYPE_BUFFER;
            devices.destroyedByVma(type, handle);
            copies.destroyed(type, handle);
        }
        if (devices.memory != null) {
            VmaCalls.follow(devices.memory, call, self, handle, allocator, allocation, 0);
        }
    }

    private int afterOther(Call call, @Nullable Object self, long a, long b, long c, long token, int result) {
        if (call == Call.CREATE_INSTANCE || call == Call.CREATE_DEVICE) {
            return devices.created(self, a, c, token, result);
        }
        if (call == Call.CREATE_OBJECT && result == VK10.VK_SUCCESS && api.options.counts()) {
            copies.created(c, a, b);
        }
        HostDevice device = devices.ofCall(self);
        if (device == null) {
            return result;
        }
        DeviceCapture capture = device.capture();
        if (result == GpuException.DEVICE_LOST) {
            capture.context.health.deviceLost();
        }
        if (token != 0 && !call.isReplaceable()) {
            Blocking kind =
                    call == Call.WAIT ? Blocking.WAIT : call == Call.COMPILE ? Blocking.PIPELINE : Blocking.PRESENT;
            capture.queues.blocked(kind, System.nanoTime() - token);
        }
        if (call == Call.WAIT || call == Call.POLL) {
            if (result == VK10.VK_SUCCESS) {
                capture.waited();
            }
        } else if (self instanceof VkQueue queue) {
            QueueCalls.after(device, call, queue.address(), a, b, token, result);
        } else if (call == Call.COMPILE) {
            PipelineInfos.compiled(device, self, a, b, c, result);
        } else if (result == VK10.VK_SUCCESS && self instanceof VkDevice vk) {
            DeviceCalls.after(device, call, vk, a, b, c);
        }
        return result;
    }

    private @Nullable TrackedBuffer recording(@Nullable Object self) {
        if (self instanceof VkCommandBuffer commands) {
            HostDevice device = devices.of(commands.getDevice());
            return device == null ? null : device.buffers().recording(commands.address());
        }
        return null;
    }
}
