package io.gpupass.vulkan.lwjgl;

import io.gpupass.frames.Signals;
import org.lwjgl.vulkan.VK12;

/** Reads the semaphores of one batch of a submit, and tells {@link Signals} of them. */
final class BatchSemaphores {
    private BatchSemaphores() {}

    static void traceSubmitInfo(long info, Signals signals) {
        long timeline = Native.chained(info, VK12.VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO);
        long waits = Native.longAt(info, Layout.SUBMIT_INFO__P_WAIT_SEMAPHORES);
        for (int i = 0; waits != 0 && i < Native.intAt(info, Layout.SUBMIT_INFO__WAIT_SEMAPHORE_COUNT); i++) {
            signals.waitsFor(
                    Native.element(waits, i),
                    value(
                            timeline,
                            Layout.TIMELINE_SEMAPHORE_SUBMIT_INFO__WAIT_SEMAPHORE_VALUE_COUNT,
                            Layout.TIMELINE_SEMAPHORE_SUBMIT_INFO__P_WAIT_SEMAPHORE_VALUES,
                            i));
        }
        long signalled = Native.longAt(info, Layout.SUBMIT_INFO__P_SIGNAL_SEMAPHORES);
        for (int i = 0; signalled != 0 && i < Native.intAt(info, Layout.SUBMIT_INFO__SIGNAL_SEMAPHORE_COUNT); i++) {
            signals.signals(
                    Native.element(signalled, i),
                    value(
                            timeline,
                            Layout.TIMELINE_SEMAPHORE_SUBMIT_INFO__SIGNAL_SEMAPHORE_VALUE_COUNT,
                            Layout.TIMELINE_SEMAPHORE_SUBMIT_INFO__P_SIGNAL_SEMAPHORE_VALUES,
                            i));
        }
    }

    static void traceSubmitInfo2(long info, Signals signals) {
        long waits = Native.longAt(info, Layout.SUBMIT_INFO_2__P_WAIT_SEMAPHORE_INFOS);
        for (int i = 0; waits != 0 && i < Native.intAt(info, Layout.SUBMIT_INFO_2__WAIT_SEMAPHORE_INFO_COUNT); i++) {
            signals.waitsFor(
                    member(waits, i, Layout.SEMAPHORE_SUBMIT_INFO__SEMAPHORE),
                    member(waits, i, Layout.SEMAPHORE_SUBMIT_INFO__VALUE));
        }
        long signalled = Native.longAt(info, Layout.SUBMIT_INFO_2__P_SIGNAL_SEMAPHORE_INFOS);
        for (int i = 0;
                signalled != 0 && i < Native.intAt(info, Layout.SUBMIT_INFO_2__SIGNAL_SEMAPHORE_INFO_COUNT);
                i++) {
            signals.signals(
                    member(signalled, i, Layout.SEMAPHORE_SUBMIT_INFO__SEMAPHORE),
                    member(signalled, i, Layout.SEMAPHORE_SUBMIT_INFO__VALUE));
        }
    }

    /** The array of values may be shorter than that of the semaphores, or missing, if none of them is a timeline. */
    private static long value(long timeline, int countOffset, int arrayOffset, int index) {
        return index < Native.intAt(timeline, countOffset)
                ? Native.element(Native.longAt(timeline, arrayOffset), index)
                : 0;
    }

    private static long member(long infos, int index, int offset) {
        return Native.longAt(infos, (long) index * Layout.SEMAPHORE_SUBMIT_INFO__SIZEOF + offset);
    }
}
