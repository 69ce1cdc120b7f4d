package io.gpupass.demo.linkedlist;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.IntBuffer;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class ListsTest {
    private final int[] heads = new int[Lists.HEADS];
    private final int[] next = new int[Lists.NODES];

    ListsTest() {
        Arrays.fill(heads, Lists.END);
        for (int node = 0; node < Lists.NODES; node++) {
            next[node] = heads[Lists.listOf(node)];
            heads[Lists.listOf(node)] = node;
        }
    }

    @Test
    void acceptsWholeLists() {
        assertThatCode(this::check).doesNotThrowAnyException();
    }

    @Test
    void findsOneLostInsert() {
        heads[0] = next[heads[0]];
        assertThatThrownBy(this::check).hasMessageContaining("1 of 6553600 inserts were lost");
    }

    @Test
    void findsTheLoopThatAMissedClearLeaves() {
        next[0] = heads[Lists.listOf(0)];
        assertThatThrownBy(this::check).hasMessageContaining("list 0 loops");
    }

    @Test
    void findsANodeInTheWrongList() {
        heads[0] = heads[1];
        assertThatThrownBy(this::check).hasMessageContaining("foreign node");
    }

    private void check() {
        Lists.check(IntBuffer.wrap(heads), IntBuffer.wrap(next));
    }
}
