package io.gpupass.memory;

import org.jspecify.annotations.Nullable;

/** One object that the program has made and not freed. It takes 64 bytes of heap. The table's lock guards it. */
final class LiveObject {
    final long handle;
    final Account account;
    final boolean afterLoading;
    boolean inHostMemory;
    boolean named;

    /** For a block, this leaves out what has been placed in it. */
    long bytes;

    long detail;

    @Nullable
    LiveObject nextInBucket;

    /** The block that this object's bytes were taken from. */
    @Nullable
    LiveObject block;

    // A block and the objects in it form a ring.
    LiveObject previous = this;
    LiveObject next = this;

    LiveObject(long handle, Account account, boolean inHostMemory, boolean afterLoading) {
        this.handle = handle;
        this.account = account;
        this.inHostMemory = inHostMemory;
        this.afterLoading = afterLoading;
    }

    void enter(LiveObject newBlock) {
        block = newBlock;
        inHostMemory = newBlock.inHostMemory;
        previous = newBlock;
        next = newBlock.next;
        next.previous = this;
        newBlock.next = this;
    }

    void leaveBlock() {
        previous.next = next;
        next.previous = previous;
        previous = this;
        next = this;
        block = null;
    }
}
