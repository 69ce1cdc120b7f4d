package io.gpupass.vulkan.lwjgl;

import static io.gpupass.vulkan.lwjgl.Native.intAt;
import static io.gpupass.vulkan.lwjgl.Native.longAt;

import io.gpupass.boot.Hook;
import io.gpupass.model.PassKind;
import io.gpupass.naming.sites.Attachments;
import io.gpupass.naming.sites.ObjectType;
import io.gpupass.vulkan.Call;
import io.gpupass.vulkan.record.TrackedBuffer;
import org.jspecify.annotations.Nullable;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VK12;
import org.lwjgl.vulkan.VK13;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Decodes the calls on a command buffer. */
final class BufferCalls {
    private BufferCalls() {}

    static void before(HostDevice device, CopyCalls copies, Call call, @Nullable Object self, long a, long b, long c) {
        VkCommandBuffer commands = (VkCommandBuffer) DrawCalls.first(self);
        TrackedBuffer buffer =
                commands == null ? null : device.capture().buffers.get(commands.address());
        if (commands == null || buffer == null) {
            return;
        }
        switch (call) {
            case BIND_PIPELINE -> {
                buffer.calls().pipelines++;
                buffer.programs.bindPipeline((int) a, b);
            }
            case BIND_SHADERS -> bindShaders(buffer, self, (int) a, b, c);
            case BEGIN_RENDER_PASS -> beginRenderPass(buffer, commands, a, (int) b);
            case BEGIN_RENDER_PASS_2 ->
                beginRenderPass(buffer, commands, a, intAt(b, Layout.SUBPASS_BEGIN_INFO__CONTENTS));
            case BEGIN_RENDERING -> beginRendering(buffer, commands, a);
            case DISPATCH -> buffer.dispatch(commands, PassKind.COMPUTE, unsigned(a) * unsigned(b) * unsigned(c));
            case TRACE_RAYS -> buffer.dispatch(commands, PassKind.RAYS, 0);
            case TRANSFER_TO_BUFFER ->
                buffer.transfer(commands, PassKind.TRANSFER, ObjectType.BUFFER, b == 0 ? a : longAt(a, b));
            case TRANSFER_TO_IMAGE ->
                buffer.transfer(commands, PassKind.TRANSFER, ObjectType.IMAGE, b == 0 ? a : longAt(a, b));
            case BUILD -> buffer.transfer(commands, PassKind.BUILD, ObjectType.BUFFER, 0);
            case EXECUTE -> buffer.interrupt(commands, a > 0 ? Native.element(b, 0) : 0);
            case BEGIN_VIDEO -> buffer.interrupt(commands, 0);
            case BEGIN_QUERY -> buffer.hostQuery(commands);
            case END_BUFFER -> buffer.end(commands);
            default -> copies.before(buffer, commands, call, a, b, c);
        }
    }

    static void after(HostDevice device, Call call, @Nullable VkCommandBuffer commands, long a, long b, int result) {
        if (commands == null) {
            return;
        }
        TrackedBuffer buffer = call == Call.BEGIN_BUFFER
                ? device.capture().buffers.toBegin(commands.address())
                : device.capture().buffers.get(commands.address());
        if (buffer == null) {
            return;
        }
        if (result != VK10.VK_SUCCESS && call.when != Call.When.UNDONE_ON_THROW) {
            return;
        }
        switch (call) {
            case BEGIN_RENDER_PASS, BEGIN_RENDER_PASS_2, BEGIN_RENDERING -> buffer.cancelPass(commands);
            case DISPATCH -> {
                if (result == Hook.THROWN) {
                    buffer.cancelDispatch(commands);
                } else {
                    buffer.dispatched(commands);
                }
            }
            case TRACE_RAYS -> buffer.cancelDispatch(commands);
            case TRANSFER_TO_BUFFER, TRANSFER_TO_IMAGE, BUILD -> buffer.cancelWork(commands);
            case UPDATE_BUFFER, COPY_BUFFER, COPY_BUFFER_2, COPY_TO_IMAGE, COPY_TO_IMAGE_2, COPY_FROM_IMAGE ->
                buffer.cancelWork(commands);
            case END_PASS -> buffer.endPass(commands);
            case BEGIN_LABEL -> buffer.beginLabel(commands, labelText(a));
            case END_LABEL -> buffer.endLabel(commands);
            case NEXT_SUBPASS -> buffer.nextSubpass(commands, a == VK10.VK_SUBPASS_CONTENTS_INLINE);
            case NEXT_SUBPASS_2 ->
                buffer.nextSubpass(
                        commands, intAt(a, Layout.SUBPASS_BEGIN_INFO__CONTENTS) == VK10.VK_SUBPASS_CONTENTS_INLINE);
            case BEGIN_BUFFER -> begin(buffer, intAt(a, Layout.COMMAND_BUFFER_BEGIN_INFO__FLAGS));
            case RESET_QUERIES -> buffer.hostResetQueries(commands);
            case RESET_BUFFER -> buffer.reset();
            case EXECUTE -> {
                for (int i = 0; i < a; i++) {
                    buffer.executed(Native.element(b, i));
                }
            }
            default -> throw new IllegalArgumentException(call.name());
        }
    }

    /** The debug marker's struct has its name in the same place. */
    static long labelText(long info) {
        return longAt(info, Layout.DEBUG_UTILS_LABEL_EXT__P_LABEL_NAME);
    }

    /** The overload with arrays has the objects (commandBuffer, pStages, pShaders). No shaders means unbinding. */
    private static void bindShaders(TrackedBuffer buffer, @Nullable Object self, int count, long stages, long shaders) {
        buffer.calls().pipelines++;
        if (self instanceof Object[] objects && objects[1] instanceof int[] bits) {
            for (int i = 0; i < bits.length; i++) {
                buffer.programs.bindShader(
                        bits[i], objects[2] instanceof long[] handles && i < handles.length ? handles[i] : 0);
            }
        }
        for (int i = 0; i < count; i++) {
            buffer.programs.bindShader(intAt(stages, (long) i * Integer.BYTES), Native.element(shaders, i));
        }
    }

    private static void begin(TrackedBuffer buffer, int flags) {
        buffer.begin(
                (flags & VK10.VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT) != 0,
                (flags & VK10.VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT) != 0,
                (flags & VK10.VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT) != 0);
    }

    private static void beginRenderPass(TrackedBuffer buffer, VkCommandBuffer commands, long info, int contents) {
        Attachments attachments = buffer.attachments;
        attachments.classic(
                longAt(info, Layout.RENDER_PASS_BEGIN_INFO__RENDER_PASS),
                longAt(info, Layout.RENDER_PASS_BEGIN_INFO__FRAMEBUFFER));
        long imageless = Native.chained(info, VK12.VK_STRUCTURE_TYPE_RENDER_PASS_ATTACHMENT_BEGIN_INFO);
        long views = longAt(imageless, Layout.RENDER_PASS_ATTACHMENT_BEGIN_INFO__P_ATTACHMENTS);
        for (int i = 0; i < intAt(imageless, Layout.RENDER_PASS_ATTACHMENT_BEGIN_INFO__ATTACHMENT_COUNT); i++) {
            attachments.add(Native.element(views, i));
        }
        buffer.beginPass(commands, contents == VK10.VK_SUBPASS_CONTENTS_INLINE, false, false);
    }

    private static void beginRendering(TrackedBuffer buffer, VkCommandBuffer commands, long info) {
        Attachments attachments = buffer.attachments;
        int extent = Layout.RENDERING_INFO__RENDER_AREA + Layout.RECT_2D__EXTENT;
        attachments.dynamic(
                intAt(info, extent),
                intAt(info, extent + Layout.EXTENT_2D__HEIGHT),
                intAt(info, Layout.RENDERING_INFO__VIEW_MASK) != 0);
        long colors = longAt(info, Layout.RENDERING_INFO__P_COLOR_ATTACHMENTS);
        for (int i = 0; colors != 0 && i < intAt(info, Layout.RENDERING_INFO__COLOR_ATTACHMENT_COUNT); i++) {
            add(attachments, colors + (long) i * Layout.RENDERING_ATTACHMENT_INFO__SIZEOF);
        }
        add(attachments, longAt(info, Layout.RENDERING_INFO__P_DEPTH_ATTACHMENT));
        add(attachments, longAt(info, Layout.RENDERING_INFO__P_STENCIL_ATTACHMENT));
        int flags = intAt(info, Layout.RENDERING_INFO__FLAGS);
        buffer.beginPass(
                commands,
                (flags & VK13.VK_RENDERING_CONTENTS_SECONDARY_COMMAND_BUFFERS_BIT) == 0,
                (flags & VK13.VK_RENDERING_SUSPENDING_BIT) != 0,
                (flags & VK13.VK_RENDERING_RESUMING_BIT) != 0);
    }

    private static void add(Attachments attachments, long attachment) {
        attachments.add(longAt(attachment, Layout.RENDERING_ATTACHMENT_INFO__IMAGE_VIEW));
    }

    private static long unsigned(long count) {
        return count & 0xFFFF_FFFFL;
    }
}
