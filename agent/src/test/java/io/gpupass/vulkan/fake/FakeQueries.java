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

    Query at(int index) {
        if (queries[index] == null) {
            queries[index] = new Query();
        }
        return queries[index];
    }
}
