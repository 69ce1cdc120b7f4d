package io.gpupass.vulkan.lwjgl;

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

/** A view of the host's submit infos, and the copy of them that the agent may change. Each queue has one, which it reuses. */
final class NativeSubmission implements Submission {
    /** It is true for the length of a submit. Vulkan forbids two at once on most queues, but a host may do it anyway. */
    final AtomicBoolean submitting = new AtomicBoolean();

    /** The queue's presents reuse this array for their swapchains. */
    long[] swapchains = new long[1];

    private boolean isSubmit2;
    private int batches;
    private long original;

    private long scratch;
    private long scratchBytes;

    /** Zero until the infos have been copied. */
    private long used;

    void wrap(boolean isSubmit2, int batchCount, long submits) {
        this.isSubmit2 = isSubmit2;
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
        return Native.longAt(info(batch), arrayOffset()) == 0 ? 0 : Native.intAt(info(batch), countOffset());
    }

    @Override
    public long buffer(int batch, int index) {
        long array = Native.longAt(info(batch), arrayOffset());
        return Native.longAt(array, (long) index * elementBytes() + handleOffset());
    }

    @Override
    public boolean signals(int batch) {
        return semaphores(batch, false) > 0;
    }

    @Override
    public FrameMark mark(int batch) {
        return Native.mark(info(batch));
    }

    @Override
    public void traceSemaphores(int batch, Signals signals) {
        trace(batch, true, signals);
        trace(batch, false, signals);
    }

    @Override
    public boolean canAppend(int batch) {
        return Native.chained(info(batch), VK11.VK_STRUCTURE_TYPE_DEVICE_GROUP_SUBMIT_INFO) == 0;
    }

    @Override
    public void append(int batch, long commandBuffer) {
        copyInfos();
        int count = buffers(batch);
        long array = scratch + used;
        long hostBytes = (long) count * elementBytes();
        copyWords(Native.longAt(info(batch), arrayOffset()), array, hostBytes);
        long ours = array + hostBytes;
        for (int offset = 0; offset < elementBytes(); offset += Long.BYTES) {
            memPutLong(ours + offset, 0);
        }
        if (isSubmit2) {
            memPutInt(ours, VK13.VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO);
        }
        memPutLong(ours + handleOffset(), commandBuffer);
        used += hostBytes + elementBytes();
        long copy = scratch + (long) batch * infoBytes();
        memPutInt(copy + countOffset(), count + 1);
        memPutLong(copy + arrayOffset(), array);
    }

    /**
     * As the stage of a wait, the top of the pipe holds back all later ones. The host's own stages stay in the mask.
     */
    @Override
    public void waitAtAllStages() {
        copyInfos();
        int arrayOffset =
                isSubmit2 ? Layout.SUBMIT_INFO_2__P_WAIT_SEMAPHORE_INFOS : Layout.SUBMIT_INFO__P_WAIT_DST_STAGE_MASK;
        int stride = isSubmit2 ? Layout.SEMAPHORE_SUBMIT_INFO__SIZEOF : Integer.BYTES;
        int maskOffset = isSubmit2 ? Layout.SEMAPHORE_SUBMIT_INFO__STAGE_MASK : 0;
        for (int batch = 0; batch < batches; batch++) {
            long hosts = Native.longAt(info(batch), arrayOffset);
            if (hosts != 0 && semaphores(batch, true) > 0) {
                long array = scratch + used;
                used += waitBytes(batch);
                MemoryUtil.memCopy(hosts, array, semaphores(batch, true) * stride);
                for (long i = 0; i < semaphores(batch, true); i++) {
                    long mask = array + i * stride + maskOffset;
                    memPutInt(mask, Native.intAt(mask, 0) | VK10.VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT);
                }
                memPutLong(scratch + (long) batch * infoBytes() + arrayOffset, array);
            }
        }
    }

    /** Returns how many semaphores the batch waits for, or else how many it signals. */
    private long semaphores(int batch, boolean waits) {
        int inSubmit = waits ? Layout.SUBMIT_INFO__WAIT_SEMAPHORE_COUNT : Layout.SUBMIT_INFO__SIGNAL_SEMAPHORE_COUNT;
        int inSubmit2 = waits
                ? Layout.SUBMIT_INFO_2__WAIT_SEMAPHORE_INFO_COUNT
                : Layout.SUBMIT_INFO_2__SIGNAL_SEMAPHORE_INFO_COUNT;
        return Math.max(0, Native.intAt(info(batch), isSubmit2 ? inSubmit2 : inSubmit));
    }

    private void trace(int batch, boolean waits, Signals signals) {
        int inSubmit = waits ? Layout.SUBMIT_INFO__P_WAIT_SEMAPHORES : Layout.SUBMIT_INFO__P_SIGNAL_SEMAPHORES;
        int inSubmit2 =
                waits ? Layout.SUBMIT_INFO_2__P_WAIT_SEMAPHORE_INFOS : Layout.SUBMIT_INFO_2__P_SIGNAL_SEMAPHORE_INFOS;
        long array = Native.longAt(info(batch), isSubmit2 ? inSubmit2 : inSubmit);
        for (int i = 0; array != 0 && i < semaphores(batch, waits); i++) {
            long info = array + (long) i * Layout.SEMAPHORE_SUBMIT_INFO__SIZEOF;
            long semaphore =
                    isSubmit2 ? Native.longAt(info, Layout.SEMAPHORE_SUBMIT_INFO__SEMAPHORE) : Native.element(array, i);
            long value = isSubmit2
                    ? Native.longAt(info, Layout.SEMAPHORE_SUBMIT_INFO__VALUE)
                    : timelineValue(batch, waits, i);
            if (waits) {
                signals.waitsFor(semaphore, value);
            } else {
                signals.signals(semaphore, value);
            }
        }
    }

    /** The array of values may be shorter than that of the semaphores, or missing, if none of them is a timeline. */
    private long timelineValue(int batch, boolean waits, int index) {
        long timeline = Native.chained(info(batch), VK12.VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO);
        int count = waits
                ? Layout.TIMELINE_SEMAPHORE_SUBMIT_INFO__WAIT_SEMAPHORE_VALUE_COUNT
                : Layout.TIMELINE_SEMAPHORE_SUBMIT_INFO__SIGNAL_SEMAPHORE_VALUE_COUNT;
        int values = waits
                ? Layout.TIMELINE_SEMAPHORE_SUBMIT_INFO__P_WAIT_SEMAPHORE_VALUES
                : Layout.TIMELINE_SEMAPHORE_SUBMIT_INFO__P_SIGNAL_SEMAPHORE_VALUES;
        return index < Native.intAt(timeline, count) ? Native.element(Native.longAt(timeline, values), index) : 0;
    }

    /** Returns the room for a copy of the batch's waits in either form. It keeps what follows aligned. */
    private long waitBytes(int batch) {
        return semaphores(batch, true) * Layout.SEMAPHORE_SUBMIT_INFO__SIZEOF;
    }

    private void copyInfos() {
        if (used != 0) {
            return;
        }
        long infos = (long) batches * infoBytes();
        long needed = infos;
        for (int batch = 0; batch < batches; batch++) {
            needed += (buffers(batch) + 1L) * elementBytes() + waitBytes(batch);
        }
        if (needed > scratchBytes) {
            free();
            scratch = MemoryUtil.nmemAllocChecked(2 * needed);
            scratchBytes = 2 * needed;
        }
        copyWords(original, scratch, infos);
        used = infos;
    }

    /** Unlike {@code memCopy}, this allocates nothing on any of LWJGL's memory back ends. */
    private static void copyWords(long from, long to, long bytes) {
        for (long offset = 0; offset < bytes; offset += Long.BYTES) {
            memPutLong(to + offset, MemoryUtil.memGetLong(from + offset));
        }
    }

    private long info(int batch) {
        return original + (long) batch * infoBytes();
    }

    private int infoBytes() {
        return isSubmit2 ? Layout.SUBMIT_INFO_2__SIZEOF : Layout.SUBMIT_INFO__SIZEOF;
    }

    private int countOffset() {
        return isSubmit2 ? Layout.SUBMIT_INFO_2__COMMAND_BUFFER_INFO_COUNT : Layout.SUBMIT_INFO__COMMAND_BUFFER_COUNT;
    }

    private int arrayOffset() {
        return isSubmit2 ? Layout.SUBMIT_INFO_2__P_COMMAND_BUFFER_INFOS : Layout.SUBMIT_INFO__P_COMMAND_BUFFERS;
    }

    private int elementBytes() {
        return isSubmit2 ? Layout.COMMAND_BUFFER_SUBMIT_INFO__SIZEOF : Long.BYTES;
    }

    private int handleOffset() {
        return isSubmit2 ? Layout.COMMAND_BUFFER_SUBMIT_INFO__COMMAND_BUFFER : 0;
    }
}
