package io.gpupass.it.hosts;

import static org.lwjgl.system.MemoryUtil.memByteBuffer;

import java.nio.ByteBuffer;

/** Native memory that holds a host's structs, which no call may write to. */
record Unchanged(long address, int sizeBytes) {
    void across(Runnable call) {
        ByteBuffer before = ByteBuffer.allocate(sizeBytes)
                .put(memByteBuffer(address, sizeBytes))
                .flip();
        call.run();
        if (!before.equals(memByteBuffer(address, sizeBytes))) {
            throw new IllegalStateException("The call changed the host's structs");
        }
    }
}
