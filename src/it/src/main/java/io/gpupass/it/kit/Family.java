package io.gpupass.it.kit;

/** A queue family, with the number of its queues that the device was created with. */
public record Family(int index, int flags, int queues, int timestampValidBits) {
    public boolean has(int anyOfFlags) {
        return (flags & anyOfFlags) != 0;
    }
}
