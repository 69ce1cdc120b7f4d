package io.gpupass.vulkan.lwjgl;

import static io.gpupass.vulkan.lwjgl.Native.intAt;
import static io.gpupass.vulkan.lwjgl.Native.longAt;
import static org.lwjgl.system.MemoryUtil.memPutInt;
import static org.lwjgl.system.MemoryUtil.memPutLong;

import io.gpupass.frames.FrameMark;
import io.gpupass.frames.Signals;
import io.gpupass.vulkan.driver.Submission;
import java.util.concurrent.atomic.AtomicBoolean;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VK11;
import org.lwjgl.vulkan.VK12;
import org.lwjgl.vulkan.VK13;
import org.lwjgl.vulkan.VkSubmitInfo;

/** A view of the host's submit infos, and the copy of them that the agent may change. Each queue has one, which it reuses. */
final class NativeSubmission implements Submission {
    /** The layout of {@code VkSubmitInfo}, or that of {@code VkSubmitInfo2}, whose arrays hold structs. */
    private record Form(int bytes, StructArray buffers, StructArray waits, StructArray stages, StructArray signals) {}

    private static final Form FIRST = new Form(
            VkSubmitInfo.SIZEOF,
            new StructArray(VkSubmitInfo.COMMANDBUFFERCOUNT, VkSubmitInfo.PCOMMANDBUFFERS),
            new StructArray(VkSubmitInfo.WAITSEMAPHORECOUNT, VkSubmitInfo.PWAITSEMAPHORES),
            new StructArray(VkSubmitInfo.WAITSEMAPHORECOUNT, VkSubmitInfo.PWAITDSTSTAGEMASK, Integer.BYTES),
            new StructArray(VkSubmitInfo.SIGNALSEMAPHORECOUNT, VkSubmitInfo.PSIGNALSEMAPHORES));
    private static final Form SECOND = new Form(
            Layout.SUBMIT_INFO_2__SIZEOF,
            Layout.SUBMIT_2_BUFFERS,
            Layout.SUBMIT_2_WAITS,
            Layout.SUBMIT_2_WAITS,
            Layout.SUBMIT_2_SIGNALS);

    /** It is true for the length of a submit. Vulkan forbids two at once on most queues, but a host may do it anyway. */
    final AtomicBoolean submitting = new AtomicBoolean();

    /** The queue's presents reuse this array for their swapchains. */
    long[] swapchains = new long[1];

    private boolean isSubmit2;
    private Form form = FIRST;
    private int batches;
    private long original;
    private long scratch;
    private long scratchBytes;

    /** Zero until the infos have been copied. */
    private long used;

    void wrap(boolean isSubmit2, int batchCount, long submits) {
        this.isSubmit2 = isSubmit2;
        form = isSubmit2 ? SECOND : FIRST;
        batches = batchCount;
        original = submits;
        used = 0;
    }

    /** Returns the address of the infos that the driver is to get. */
    long address() {
        return used == 0 ? original : scratch;
    }

    void free() {
        MemoryUtil.nmemFree(scratch);
        scratch = 0;
        scratchBytes = 0;
    }

    @Override
    public int batches() {
        return batches;
    }

    @Override
    public int buffers(int batch) {
        return form.buffers.count(info(batch));
    }

    @Override
    public long buffer(int batch, int index) {
        return longAt(form.buffers.at(info(batch), index), handleOffset());
    }

    @Override
    public boolean signals(int batch) {
        return form.signals.count(info(batch)) > 0;
    }

    @Override
    public FrameMark mark(int batch) {
        return Native.mark(info(batch));
    }

    @Override
    public void traceSemaphores(int batch, Signals signals) {
        long info = info(batch);
        long timeline = Native.chained(info, VK12.VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO);
        for (int i = 0; i < form.waits.count(info); i++) {
            long wait = form.waits.at(info, i);
            signals.waitsFor(longAt(wait, handleOffset()), value(wait, Layout.TIMELINE_WAITS.get(timeline, i)));
        }
        for (int i = 0; i < form.signals.count(info); i++) {
            long signal = form.signals.at(info, i);
            signals.signals(longAt(signal, handleOffset()), value(signal, Layout.TIMELINE_SIGNALS.get(timeline, i)));
        }
    }

    @Override
    public boolean canAppend(int batch) {
        return Native.chained(info(batch), VK11.VK_STRUCTURE_TYPE_DEVICE_GROUP_SUBMIT_INFO) == 0;
    }

    @Override
    public void append(int batch, long commandBuffer) {
        long copy = copyArray(batch, form.buffers);
        long ours = form.buffers.at(copy, buffers(batch));
        if (isSubmit2) {
            memPutInt(ours, VK13.VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO);
        }
        memPutLong(ours + handleOffset(), commandBuffer);
        memPutInt(copy + form.buffers.countOffset(), buffers(batch) + 1);
    }

    /** As the stage of a wait, the top of the pipe holds back all later ones. The host's own stages stay in the mask. */
    @Override
    public void waitAtAllStages() {
        for (int batch = 0; batch < batches; batch++) {
            int count = form.stages.count(info(batch));
            long copy = count == 0 ? 0 : copyArray(batch, form.stages);
            for (int i = 0; i < count; i++) {
                long mask = form.stages.at(copy, i) + (isSubmit2 ? Layout.SEMAPHORE_SUBMIT_INFO__STAGE_MASK : 0);
                memPutInt(mask, intAt(mask, 0) | VK10.VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT);
            }
        }
    }

    private long info(int batch) {
        return original + (long) batch * form.bytes;
    }

    /** The structs for a command buffer and for a semaphore have their handles in the same place. */
    private int handleOffset() {
        return isSubmit2 ? Layout.SEMAPHORE_SUBMIT_INFO__SEMAPHORE : 0;
    }

    private long value(long semaphore, long chainedValue) {
        return isSubmit2 ? longAt(semaphore, Layout.SEMAPHORE_SUBMIT_INFO__VALUE) : chainedValue;
    }

    /** Returns our copy of the batch's info, which then has a copy of the array, followed by a zeroed element. */
    private long copyArray(int batch, StructArray array) {
        if (used == 0) {
            copyInfos();
        }
        long copy = scratch + (long) batch * form.bytes;
        memPutLong(copy + array.addressOffset(), scratch + used);
        copy(array.at(info(batch), 0), (long) array.count(info(batch)) * array.elementBytes(), room(batch, array));
        return copy;
    }

    private void copyInfos() {
        long infos = (long) batches * form.bytes;
        long needed = infos;
        for (int batch = 0; batch < batches; batch++) {
            needed += room(batch, form.buffers) + room(batch, form.stages);
        }
        if (needed > scratchBytes) {
            free();
            scratch = MemoryUtil.nmemAllocChecked(2 * needed);
            scratchBytes = 2 * needed;
        }
        copy(original, infos, infos);
    }

    /** Returns the bytes for a copy of the array with one more element. It keeps what follows aligned. */
    private long room(int batch, StructArray array) {
        return (array.count(info(batch)) + 1L) * Math.max(array.elementBytes(), Long.BYTES);
    }

    /** Fills the next room of the scratch memory. Unlike {@code memCopy}, this allocates on none of LWJGL's back ends. */
    private void copy(long from, long bytes, long roomBytes) {
        for (long offset = 0; offset < roomBytes; offset += Integer.BYTES) {
            memPutInt(scratch + used + offset, offset < bytes ? intAt(from, offset) : 0);
        }
        used += roomBytes;
    }
}
