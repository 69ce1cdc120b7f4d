package io.gpupass.vulkan.fake;

import io.gpupass.vulkan.driver.QueryType;

/** A simulated query pool. As on a real device, a query keeps its old value until it is written again. */
final class FakeQueries {
    enum State {
        UNDEFINED,
        RESET,
        ACTIVE,
        WRITTEN
    }

    static final class Query {
        State state = State.UNDEFINED;
        long value;
        /** The recording that resets it. */
        FakeBuffer.Content lessee;
        /** Copies that are submitted and have yet to run. */
        int readers;
        /** The last queue to touch it. */
        FakeQueue queue;
        /** Its lessee is then the next recording to write it. */
        boolean resetOnHost;

        /** Submitted commands that will reset or write it. */
        int pendingUses;

        /** True if a write was submitted while it held, or was about to get, the result of an earlier one. */
        boolean mayBeStale;

        boolean isFree() {
            return (lessee == null || !lessee.live) && readers == 0;
        }
    }

    final QueryType type;
    private final Query[] queries;

    FakeQueries(QueryType type, int count) {
        this.type = type;
        queries = new Query[count];
    }

    boolean has(int first, int count) {
        return first >= 0 && count > 0 && first + count <= queries.length;
    }

    /** Counter {@code n}, from 1, of a statistics query is {@code n} times the ticks that it was active. */
    long word(int index, int word) {
        return at(index).value * (type == QueryType.COMPUTE_STATISTICS ? 5 : word + 1);
    }

    Query at(int index) {
        if (queries[index] == null) {
            queries[index] = new Query();
        }
        return queries[index];
    }
}
