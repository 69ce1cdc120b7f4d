package io.gpupass.vulkan.lwjgl;

import static io.gpupass.vulkan.lwjgl.Native.intAt;
import static io.gpupass.vulkan.lwjgl.Native.longAt;

/** Where a struct has the length and the address of an array, and how long an element is. A null array is empty. */
record StructArray(int countOffset, int addressOffset, int elementBytes) {
    /** An array of handles, pointers or other 64-bit values. */
    StructArray(int countOffset, int addressOffset) {
        this(countOffset, addressOffset, Long.BYTES);
    }

    int count(long struct) {
        return longAt(struct, addressOffset) == 0 ? 0 : Math.max(0, intAt(struct, countOffset));
    }

    /** Returns the address of an element. */
    long at(long struct, int index) {
        return longAt(struct, addressOffset) + (long) index * elementBytes;
    }

    /** Returns a 64-bit element, or zero if the array is too short. */
    long get(long struct, int index) {
        return index < count(struct) ? longAt(at(struct, index), 0) : 0;
    }
}
