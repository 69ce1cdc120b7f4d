package io.gpupass.bench.workload;

/** The timestamps that the program writes itself. */
public enum Stamps {
    NONE,
    /** Two a pass, read the cheapest way that never waits: by the host, or with a copy on a software driver. */
    PAIRS,
    /** Two a pass, always read with a copy on the GPU. */
    PAIRS_COPIED,
    /** As {@link #PAIRS}, but within a command buffer the end of one pass is the begin of the next. */
    SHARED
}
