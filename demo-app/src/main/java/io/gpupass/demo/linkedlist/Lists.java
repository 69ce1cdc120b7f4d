package io.gpupass.demo.linkedlist;

import io.gpupass.demo.vulkan.Failure;
import java.nio.IntBuffer;
import java.util.BitSet;

/** The lists that {@code insert.comp} builds, and the check that it built them right. */
final class Lists {
    static final int HEADS = 65_536;
    static final int INVOCATIONS = 65_536;
    static final int WORKGROUP_SIZE = 256;
    static final int NODES = INVOCATIONS * 100;
    static final int END = -1;

    private Lists() {}

    static int listOf(int node) {
        return (node * 0x9E3779B1) >>> 16;
    }

    /** Fails unless each node is in its own list exactly once. */
    static void check(IntBuffer heads, IntBuffer next) {
        BitSet seen = new BitSet(NODES);
        for (int list = 0; list < HEADS; list++) {
            for (int node = heads.get(list); node != END; node = next.get(node)) {
                if (node < 0 || node >= NODES || listOf(node) != list) {
                    throw new Failure("wrong result: list " + list + " holds the foreign node " + node);
                }
                if (seen.get(node)) {
                    throw new Failure("wrong result: list " + list + " loops at node " + node);
                }
                seen.set(node);
            }
        }
        if (seen.cardinality() != NODES) {
            throw new Failure("wrong result: " + (NODES - seen.cardinality()) + " of " + NODES + " inserts were lost");
        }
    }
}
