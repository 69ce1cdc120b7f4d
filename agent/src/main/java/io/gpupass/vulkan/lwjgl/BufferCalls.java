package io.gpupass.vulkan.lwjgl;

import static io.gpupass.vulkan.lwjgl.Native.intAt;
import static io.gpupass.vulkan.lwjgl.Native.longAt;

import io.gpupass.boot.Hook;
import io.gpupass.model.PassKind;
import io.gpupass.naming.sites.Attachments;
import io.gpupass.naming.sites.ObjectType;
import io.gpupass.vulkan.Call;
import io.gpupass.vulkan.record.HostBuffers;
import io.gpupass.vulkan.record.TrackedBuffer;
import org.jspecify.annotations.Nullable;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VK12;
import org.lwjgl.vulkan.VK13;
import org.lwjgl.vulkan.VkCommandBufferBeginInfo;
import org.lwjgl.vulkan.VkRenderPassBeginInfo;

/** Decodes the calls on a command buffer. */
final class BufferCalls {
    private BufferCalls() {}

    static void before(
            TrackedBuffer buffer, CopyCalls copies, Call call, @Nullable Object self, long a, long b, long c) {
        switch (call) {
            case BIND_PIPELINE -> {
                buffer.recording.calls.pipelines++;
                buffer.programs.bindPipeline((int) a, b);
            }
            case BIND_SHADERS -> bindShaders(buffer, self, (int) a, b, c);
            case BEGIN_RENDER_PASS -> beginRenderPass(buffer, a, (int) b);
            case BEGIN_RENDER_PASS_2 -> beginRenderPass(buffer, a, intAt(b, Layout.SUBPASS_BEGIN_INFO__CONTENTS));
            case BEGIN_RENDERING -> beginRendering(buffer, a);
            case END_PASS -> buffer.endDraws();
            case NEXT_SUBPASS, NEXT_SUBPASS_2, CLEAR_ATTACHMENTS -> buffer.pauseDraws();
            case BEGIN_VIDEO -> buffer.interrupt(0);
            case BEGIN_TILES -> buffer.beginTiles();
            case DISPATCH -> buffer.dispatch(PassKind.COMPUTE, unsigned(a) * unsigned(b) * unsigned(c));
            case TRACE_RAYS -> buffer.dispatch(PassKind.RAYS, 0);
            case TRANSFER_TO_BUFFER -> buffer.transfer(PassKind.TRANSFER, ObjectType.BUFFER, b == 0 ? a : longAt(a, b));
            case TRANSFER_TO_IMAGE -> buffer.transfer(PassKind.TRANSFER, ObjectType.IMAGE, b == 0 ? a : longAt(a, b));
            case UPDATE_BUFFER -> {
                buffer.transfer(PassKind.TRANSFER, ObjectType.BUFFER, a);
                buffer.recording.calls.upload(b);
            }
            case COPY_FROM_IMAGE -> {
                buffer.transfer(PassKind.TRANSFER, ObjectType.BUFFER, b == 0 ? a : longAt(a, b));
                buffer.recording.calls.readbacks++;
            }
            case COPY_BUFFER -> copies.copyBuffer(buffer, a, b, c, 0);
            case COPY_BUFFER_2 -> copies.copyBuffer2(buffer, a);
            case COPY_TO_IMAGE -> copies.copyToImage(buffer, a, b, c, 0);
            case COPY_TO_IMAGE_2 -> copies.copyToImage2(buffer, a);
            case BUILD -> buffer.transfer(PassKind.BUILD, ObjectType.BUFFER, 0);
            case EXECUTE -> buffer.interrupt(a > 0 ? Native.element(b, 0) : 0);
            case BEGIN_QUERY -> buffer.hostQuery();
            case END_BUFFER -> buffer.end();
            default -> {}
        }
    }

    static void after(HostBuffers buffers, Call call, long handle, long a, long b, int result) {
        if (call == Call.BEGIN_BUFFER && result == VK10.VK_SUCCESS) {
            begin(buffers, handle, a);
            return;
        }
        TrackedBuffer buffer = call == Call.RESET_BUFFER ? buffers.get(handle) : buffers.recording(handle);
        if (buffer == null || (result != VK10.VK_SUCCESS && call.when != Call.When.UNDONE_ON_THROW)) {
            return;
        }
        switch (call) {
            case END_PASS -> buffer.endPass();
            case BEGIN_LABEL -> buffer.beginLabel(labelText(a));
            case END_LABEL -> buffer.endLabel();
            case NEXT_SUBPASS -> buffer.nextSubpass(isInline(a));
            case NEXT_SUBPASS_2 -> buffer.nextSubpass(isInline(intAt(a, Layout.SUBPASS_BEGIN_INFO__CONTENTS)));
            case RESET_QUERIES -> buffer.hostResetQueries();
            case RESET_BUFFER -> buffer.reset();
            case EXECUTE -> {
                for (int i = 0; i < a; i++) {
                    buffer.executed(Native.element(b, i));
                }
            }
            // The rest come here only if they threw, except for a dispatch where statistics are counted.
            case BEGIN_RENDER_PASS, BEGIN_RENDER_PASS_2, BEGIN_RENDERING -> buffer.cancelPass();
            default -> {
                if (result == Hook.THROWN) {
                    buffer.cancelWork();
                } else {
                    buffer.dispatched();
                }
            }
        }
    }

    /** The debug marker's struct has its name in the same place. */
    static long labelText(long info) {
        return longAt(info, Layout.DEBUG_UTILS_LABEL_EXT__P_LABEL_NAME);
    }

    /** The overload with arrays has the objects (commandBuffer, pStages, pShaders). No shaders means unbinding. */
    private static void bindShaders(TrackedBuffer buffer, @Nullable Object self, int count, long stages, long shaders) {
        buffer.recording.calls.pipelines++;
        if (self instanceof Object[] objects && objects[1] instanceof int[] bits) {
            for (int i = 0; i < bits.length; i++) {
                long shader = objects[2] instanceof long[] handles && i < handles.length ? handles[i] : 0;
                buffer.programs.bindShader(bits[i], shader);
            }
        }
        for (int i = 0; i < count; i++) {
            buffer.programs.bindShader(intAt(stages, (long) i * Integer.BYTES), Native.element(shaders, i));
        }
    }

    private static void begin(HostBuffers buffers, long handle, long info) {
        int flags = VkCommandBufferBeginInfo.nflags(info);
        boolean continues = (flags & VK10.VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT) != 0;
        TrackedBuffer buffer = buffers.begin(
                handle,
                (flags & VK10.VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT) != 0,
                continues,
                (flags & VK10.VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT) != 0);
        // Only a secondary that continues a pass is sure to have valid inheritance structs.
        if (buffer != null && buffer.secondary && continues) {
            long inherited = longAt(info, VkCommandBufferBeginInfo.PINHERITANCEINFO);
            long rendering =
                    Native.chained(inherited, VK13.VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_RENDERING_INFO);
            buffer.device.noteViews(intAt(rendering, Layout.COMMAND_BUFFER_INHERITANCE_RENDERING_INFO__VIEW_MASK));
        }
    }

    private static void beginRenderPass(TrackedBuffer buffer, long info, int contents) {
        buffer.attachments.classic(
                longAt(info, VkRenderPassBeginInfo.RENDERPASS), longAt(info, VkRenderPassBeginInfo.FRAMEBUFFER));
        long imageless = Native.chained(info, VK12.VK_STRUCTURE_TYPE_RENDER_PASS_ATTACHMENT_BEGIN_INFO);
        for (int i = 0; imageless != 0 && i < Layout.IMAGELESS_ATTACHMENTS.count(imageless); i++) {
            buffer.attachments.add(Layout.IMAGELESS_ATTACHMENTS.get(imageless, i));
        }
        buffer.beginPass(isInline(contents), false, false);
    }

    private static void beginRendering(TrackedBuffer buffer, long info) {
        Attachments attachments = buffer.attachments;
        int extent = Layout.RENDERING_INFO__RENDER_AREA + Layout.RECT_2D__EXTENT;
        boolean multiview = buffer.device.noteViews(intAt(info, Layout.RENDERING_INFO__VIEW_MASK));
        attachments.dynamic(intAt(info, extent), intAt(info, extent + Layout.EXTENT_2D__HEIGHT), multiview);
        int view = Layout.RENDERING_ATTACHMENT_INFO__IMAGE_VIEW;
        for (int i = 0; i < Layout.COLOR_ATTACHMENTS.count(info); i++) {
            attachments.add(longAt(Layout.COLOR_ATTACHMENTS.at(info, i), view));
        }
        attachments.add(longAt(longAt(info, Layout.RENDERING_INFO__P_DEPTH_ATTACHMENT), view));
        attachments.add(longAt(longAt(info, Layout.RENDERING_INFO__P_STENCIL_ATTACHMENT), view));
        int flags = intAt(info, Layout.RENDERING_INFO__FLAGS);
        buffer.beginPass(
                (flags & VK13.VK_RENDERING_CONTENTS_SECONDARY_COMMAND_BUFFERS_BIT) == 0,
                (flags & VK13.VK_RENDERING_SUSPENDING_BIT) != 0,
                (flags & VK13.VK_RENDERING_RESUMING_BIT) != 0);
    }

    private static boolean isInline(long contents) {
        return contents == VK10.VK_SUBPASS_CONTENTS_INLINE;
    }

    private static long unsigned(long count) {
        return count & 0xFFFF_FFFFL;
    }
}
