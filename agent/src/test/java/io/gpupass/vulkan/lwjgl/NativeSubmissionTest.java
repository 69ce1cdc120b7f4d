package io.gpupass.vulkan.lwjgl;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.frames.FrameMark;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.EXTFrameBoundary;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VK13;
import org.lwjgl.vulkan.VkCommandBufferSubmitInfo;
import org.lwjgl.vulkan.VkDeviceGroupSubmitInfo;
import org.lwjgl.vulkan.VkFrameBoundaryEXT;
import org.lwjgl.vulkan.VkProtectedSubmitInfo;
import org.lwjgl.vulkan.VkSemaphoreSubmitInfo;
import org.lwjgl.vulkan.VkSubmitInfo;
import org.lwjgl.vulkan.VkSubmitInfo2;

class NativeSubmissionTest {
    private final ByteBuffer hostMemory = ByteBuffer.allocateDirect(1 << 16);
    private final MemoryStack host = MemoryStack.create(hostMemory);
    private final NativeSubmission submission = new NativeSubmission();

    @AfterEach
    void free() {
        submission.free();
    }

    @Test
    void appendsToACopyAndLeavesTheHostsStructsUntouched() {
        VkSubmitInfo.Buffer infos = VkSubmitInfo.calloc(3, host);
        infos.get(0).sType$Default().pCommandBuffers(host.pointers(10, 11)).pSignalSemaphores(host.longs(5));
        infos.get(1).sType$Default().pCommandBuffers(host.pointers(20));
        infos.get(2)
                .sType$Default()
                .pNext(VkProtectedSubmitInfo.calloc(host).sType$Default().address());
        byte[] before = snapshot();

        submission.wrap(false, 3, infos.address());
        assertThat(submission.address()).isEqualTo(infos.address());
        assertThat(List.of(submission.signals(0), submission.signals(1))).containsExactly(true, false);
        submission.append(0, 98);
        submission.append(2, 99);

        VkSubmitInfo.Buffer copy = VkSubmitInfo.create(submission.address(), 3);
        assertThat(handles(copy.get(0).pCommandBuffers())).containsExactly(10, 11, 98);
        assertThat(handles(copy.get(1).pCommandBuffers())).containsExactly(20);
        assertThat(handles(copy.get(2).pCommandBuffers())).containsExactly(99);
        assertThat(copy.get(0).pSignalSemaphores().get(0)).isEqualTo(5);
        assertThat(copy.get(2).pNext()).isEqualTo(infos.get(2).pNext());
        assertThat(snapshot()).isEqualTo(before);
    }

    @Test
    void doesTheSameForSubmit2AndGrowsWithTheSubmit() {
        for (int count : new int[] {1, 300, 2}) {
            VkCommandBufferSubmitInfo.Buffer buffers = VkCommandBufferSubmitInfo.calloc(count, host);
            for (int i = 0; i < count; i++) {
                MemoryUtil.memPutLong(
                        buffers.get(i).sType$Default().deviceMask(1).address()
                                + VkCommandBufferSubmitInfo.COMMANDBUFFER,
                        100 + i);
            }
            VkSubmitInfo2.Buffer infos =
                    VkSubmitInfo2.calloc(1, host).sType$Default().pCommandBufferInfos(buffers);
            infos.pSignalSemaphoreInfos(VkSemaphoreSubmitInfo.calloc(1, host));
            byte[] before = snapshot();

            submission.wrap(true, 1, infos.address());
            assertThat(submission.buffer(0, count - 1)).isEqualTo(99 + count);
            assertThat(submission.signals(0)).isTrue();
            submission.append(0, 7);

            VkCommandBufferSubmitInfo.Buffer copy =
                    VkSubmitInfo2.create(submission.address()).pCommandBufferInfos();
            assertThat(copy.remaining()).isEqualTo(count + 1);
            assertThat(copy.get(count - 1).commandBuffer()).isEqualTo(99 + count);
            assertThat(copy.get(count - 1).deviceMask()).isEqualTo(1);
            VkCommandBufferSubmitInfo ours = copy.get(count);
            assertThat(new long[] {ours.sType(), ours.pNext(), ours.commandBuffer(), ours.deviceMask()})
                    .containsExactly(buffers.get(0).sType(), 0, 7, 0);
            assertThat(snapshot()).isEqualTo(before);
        }
    }

    @Test
    void waitsAtAllStagesInACopy() {
        int top = VK10.VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT;
        VkSubmitInfo.Buffer infos = VkSubmitInfo.calloc(2, host);
        infos.get(0).pCommandBuffers(host.pointers(10));
        infos.get(1).waitSemaphoreCount(3).pWaitSemaphores(host.longs(5, 6, 7)).pWaitDstStageMask(host.ints(8, 64, 2));
        VkSemaphoreSubmitInfo.Buffer waits = VkSemaphoreSubmitInfo.calloc(2, host);
        waits.get(1).semaphore(5).value(9).stageMask(VK13.VK_PIPELINE_STAGE_2_COPY_BIT);
        VkSubmitInfo2 info2 = VkSubmitInfo2.calloc(host).pWaitSemaphoreInfos(waits);
        byte[] before = snapshot();

        submission.wrap(false, 2, infos.address());
        submission.append(0, 98);
        submission.waitAtAllStages();
        VkSubmitInfo.Buffer copy = VkSubmitInfo.create(submission.address(), 2);
        assertThat(handles(copy.get(0).pCommandBuffers())).containsExactly(10, 98);
        assertThat(copy.get(1).pWaitDstStageMask()).isEqualTo(IntBuffer.wrap(new int[] {8 | top, 64 | top, 2 | top}));

        submission.wrap(true, 1, info2.address());
        submission.waitAtAllStages();
        VkSemaphoreSubmitInfo wait =
                VkSubmitInfo2.create(submission.address()).pWaitSemaphoreInfos().get(1);
        assertThat(new long[] {wait.semaphore(), wait.value(), wait.stageMask()})
                .containsExactly(5, 9, VK13.VK_PIPELINE_STAGE_2_COPY_BIT | top);
        assertThat(snapshot()).isEqualTo(before);
    }

    @Test
    void readsMarksAndDeviceMasksFromTheChain() {
        VkSubmitInfo.Buffer infos = VkSubmitInfo.calloc(3, host);
        VkFrameBoundaryEXT end = VkFrameBoundaryEXT.calloc(host)
                .sType$Default()
                .flags(EXTFrameBoundary.VK_FRAME_BOUNDARY_FRAME_END_BIT_EXT);
        infos.get(1).pNext(VkFrameBoundaryEXT.calloc(host).sType$Default().address());
        infos.get(2)
                .pNext(VkDeviceGroupSubmitInfo.calloc(host)
                        .sType$Default()
                        .pNext(end.address())
                        .address());

        submission.wrap(false, 3, infos.address());
        assertThat(List.of(submission.mark(0), submission.mark(1), submission.mark(2)))
                .containsExactly(FrameMark.NONE, FrameMark.WITHIN, FrameMark.END);
        assertThat(List.of(submission.canAppend(1), submission.canAppend(2))).containsExactly(true, false);
    }

    @Test
    void aCountWithoutAnArrayIsNoBuffers() {
        VkSubmitInfo info = VkSubmitInfo.calloc(host);
        VkSubmitInfo.ncommandBufferCount(info.address(), 3);
        submission.wrap(false, 1, info.address());
        assertThat(submission.buffers(0)).isZero();
    }

    private byte[] snapshot() {
        byte[] bytes = new byte[hostMemory.capacity()];
        hostMemory.get(0, bytes);
        return bytes;
    }

    private static long[] handles(PointerBuffer pointers) {
        long[] handles = new long[pointers.remaining()];
        pointers.get(handles);
        return handles;
    }
}
