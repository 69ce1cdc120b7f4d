package io.gpupass.analysis.page;

import java.io.ByteArrayOutputStream;

/** Numbers as frames.js reads them: seven bits a byte, lowest first. A negative number is written as zero. */
final class PackedNumbers extends ByteArrayOutputStream {
    void add(long... values) {
        for (long value : values) {
            long rest = Math.max(0, value);
            for (; rest >= 0x80; rest >>= 7) {
                write((int) (rest & 0x7F) | 0x80);
            }
            write((int) rest);
        }
    }

    /** Adds the length of a block and then its bytes, so that a reader can skip it. The block is left empty. */
    void addBlock(PackedNumbers block) {
        add(block.count);
        write(block.buf, 0, block.count);
        block.reset();
    }
}
