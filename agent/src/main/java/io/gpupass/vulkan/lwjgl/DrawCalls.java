package io.gpupass.vulkan.lwjgl;

import static io.gpupass.vulkan.lwjgl.Native.intAt;
import static io.gpupass.vulkan.lwjgl.Native.longAt;

import io.gpupass.vulkan.Call;
import io.gpupass.vulkan.driver.DeviceDraws;
import io.gpupass.vulkan.driver.PipelineNames;
import io.gpupass.vulkan.record.DrawWriter;
import io.gpupass.vulkan.record.TrackedBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.CustomBuffer;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VK13;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Decodes what the sampling of draws must know. It sees a call before the other decoders do. */
final class DrawCalls {
    private static final int RECENT_BITS = 8;
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    private final HostDevices devices;

    /** By a hash of their buffers' handles. Threads race for the places, so a buffer that is found here is checked. */
    private final @Nullable TrackedBuffer[] recent = new TrackedBuffer[1 << RECENT_BITS];

    DrawCalls(HostDevices devices) {
        this.devices = devices;
    }

    /** Returns true if {@link #before} or {@link #after} has a use for the call. */
    static boolean follows(Call call) {
        return call.on == Call.On.DRAWS
                || switch (call) {
                    case END_PASS, NEXT_SUBPASS, NEXT_SUBPASS_2, BEGIN_RENDERING, BEGIN_BUFFER -> true;
                    case COMPILE, DESTROY_OBJECT -> true;
                    default -> false;
                };
    }

    /** Returns a call's first argument. An overload with arrays may hand over all of its objects in place of it. */
    static @Nullable Object first(@Nullable Object self) {
        return self instanceof Object[] objects ? objects[0] : self;
    }

    static void before(HostDevice device, Call call, @Nullable Object self, long a, long b) {
        DeviceDraws shared = device.capture().sharedDraws();
        Object first = first(self);
        DrawWriter writer = writerOf(device, first);
        if (writer != null && first != null) {
            switch (call) {
                case END_PASS -> writer.leave(first);
                case NEXT_SUBPASS, NEXT_SUBPASS_2, CLEAR_ATTACHMENTS -> writer.pause(first);
                case BEGIN_TILES -> writer.beginTiles(first);
                case BEGIN_RENDERING -> shared.noteViewMask(intAt(a, Layout.RENDERING_INFO__VIEW_MASK));
                case BEGIN_BUFFER -> shared.noteViewMask(writer.isSecondary() ? inheritedViewMask(a) : 0);
                default -> {}
            }
        } else if (call == Call.DESTROY_MODULE) {
            shared.names.moduleDestroyed(a);
        } else if (call == Call.DESTROY_SHADER) {
            shared.names.shaderDestroyed(a);
        } else if (call == Call.DESTROY_OBJECT && b == VK10.VK_OBJECT_TYPE_PIPELINE) {
            shared.names.pipelineDestroyed(a);
        }
    }

    /** Finds the buffer of a draw or a bind. This is the one path that runs thousands of times a frame. */
    @Nullable
    TrackedBuffer bufferOf(VkCommandBuffer commands) {
        int place = (int) ((commands.address() * SPREAD) >>> (Long.SIZE - RECENT_BITS));
        TrackedBuffer buffer = recent[place];
        if (buffer == null || buffer.hostObject != commands) {
            HostDevice device = devices.of(commands.getDevice());
            buffer = device == null ? null : device.capture().buffers.get(commands.address());
            recent[place] = buffer;
            if (buffer != null) {
                buffer.hostObject = commands;
            }
        }
        return buffer;
    }

    /** Call when a command pool or a device is destroyed, since a buffer would keep all that is known of it alive. */
    void forgetBuffers() {
        Arrays.fill(recent, null);
    }

    /** Call after a call that has neither thrown nor returned an error. */
    static void after(HostDevice device, Call call, @Nullable Object self, long a, long b, long c) {
        DeviceDraws shared = device.capture().sharedDraws();
        if (call == Call.CREATE_MODULE) {
            shared.names.moduleCreated(b, PipelineInfos.module(a));
        } else if (call == Call.COMPILE) {
            compiled(shared.names, self, (int) a, b, c);
        }
    }

    private static @Nullable DrawWriter writerOf(HostDevice device, @Nullable Object self) {
        TrackedBuffer buffer = self instanceof VkCommandBuffer commands
                ? device.capture().buffers.get(commands.address())
                : null;
        return buffer == null ? null : buffer.draws;
    }

    /** Only a secondary that continues a pass is sure to have valid inheritance structs. */
    private static int inheritedViewMask(long beginInfo) {
        int flags = intAt(beginInfo, Layout.COMMAND_BUFFER_BEGIN_INFO__FLAGS);
        if ((flags & VK10.VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT) == 0) {
            return 0;
        }
        long inherited = longAt(beginInfo, Layout.COMMAND_BUFFER_BEGIN_INFO__P_INHERITANCE_INFO);
        long rendering = Native.chained(inherited, VK13.VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_RENDERING_INFO);
        return intAt(rendering, Layout.COMMAND_BUFFER_INHERITANCE_RENDERING_INFO__VIEW_MASK);
    }

    /** The overloads with an array have the objects (device, pCreateInfos, pAllocator, handles). */
    private static void compiled(PipelineNames names, @Nullable Object self, int count, long infos, long handles) {
        if (self instanceof Object[] objects
                && objects[1] instanceof CustomBuffer<?> list
                && objects[3] instanceof long[] out) {
            for (int i = 0; i < list.remaining(); i++) {
                PipelineInfos.created(names, list.address(), i, out[i]);
            }
        }
        for (int i = 0; i < count; i++) {
            PipelineInfos.created(names, infos, i, Native.element(handles, i));
        }
    }
}
