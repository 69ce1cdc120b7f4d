package io.gpupass.vulkan.driver;

import io.gpupass.stream.RawPasses;

/** The kinds of query pool. */
public enum QueryType {
    TIMESTAMP(1),
    /** The five counters, which only a graphics queue may count. */
    ALL_STATISTICS(RawPasses.STATISTICS),
    /** Compute invocations alone. */
    COMPUTE_STATISTICS(1);

    public final int words;

    QueryType(int words) {
        this.words = words;
    }
}
