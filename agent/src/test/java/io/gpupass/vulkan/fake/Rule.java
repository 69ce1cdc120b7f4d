package io.gpupass.vulkan.fake;

/** What the simulated device holds the agent to. Numbers are the endings of the specification's VUIDs. */
public enum Rule {
    RECORD_ONLY_WHILE_RECORDING,
    /** Protected buffers, device groups, performance queries; families without timestamps; on transfer families, all but a timestamp. */
    INJECT_NOTHING_HERE,
    NO_RESET_IN_PASS,
    /** With secondary contents or multiview (00831). */
    NO_STAMP_IN_THIS_PASS,
    /** 06015. */
    NOTHING_IN_OR_BETWEEN_SUSPENDED_PASSES,
    /** 00830. */
    RESET_BEFORE_WRITE,
    /** The feature, and no pending command on the queries (02741). */
    HOST_RESET_ONLY_WHEN_IDLE,
    /** Otherwise the queries are uninitialised (09401), or seem available with the results of an earlier run. */
    READ_ONLY_AFTER_HOST_RESET,
    QUERY_IN_RANGE,
    QUERY_LEASED_ONCE,
    NO_COPY_OF_UNWRITTEN_QUERY,
    /** 01922. */
    ONE_STATISTICS_QUERY_ACTIVE,
    /** It ends where it began (07007), in the same buffer, and spans no secondary (00101) or multiview pass. */
    STATISTICS_QUERY_SCOPE,
    /** The feature, and a graphics family for graphics counters (00804). */
    STATISTICS_SUPPORTED,
    REUSE_ONLY_AFTER_FENCE,
    SUBMIT_ONLY_WHAT_FITS,
    READ_ONLY_AFTER_PROOF,
    QUEUE_ONLY_INSIDE_HOST_CALL,
    WAIT_ONLY_AT_TEARDOWN,
    /** 00793. */
    DESTROY_ONLY_WHEN_COMPLETE,
    NO_USE_AFTER_DESTROY,
    /** 00378. */
    DESTROY_EVERYTHING
}
