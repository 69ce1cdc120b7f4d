package io.gpupass.vulkan.lwjgl;

import io.gpupass.vulkan.driver.GpuException;
import java.util.ArrayList;
import java.util.List;
import org.lwjgl.system.JNI;

/** Creates the agent's Vulkan objects, and destroys them all in the end. */
final class OwnObjects {
    private record Made(long handle, long destroyFunction) {}

    private final long device;
    private final List<Made> made = new ArrayList<>();

    OwnObjects(long device) {
        this.device = device;
    }

    static void check(String call, int result) {
        if (result < 0) {
            throw new GpuException(call, result);
        }
    }

    /** Vulkan's functions to create and to destroy have the same parameters for every type of object. */
    synchronized long create(String call, long createFunction, long destroyFunction, long info) {
        long[] handle = new long[1];
        check(call, JNI.callPPPPI(device, info, 0, handle, createFunction));
        made.add(new Made(handle[0], destroyFunction));
        return handle[0];
    }

    /** The oldest go first, because the validation layer warns of memory that is freed before its buffer. */
    synchronized void destroyAll() {
        for (Made object : made) {
            JNI.callPJPV(device, object.handle, 0, object.destroyFunction);
        }
        made.clear();
    }
}
