package io.gpupass.api;

import java.util.Map;
import java.util.OptionalLong;

/** What the GPU counts in a pass, with the agent's option {@code stats=on}. */
public enum Statistic {
    /** Runs of the vertex shader. */
    VERTEX_INVOCATIONS("vertexInvocations"),
    /** Primitives that reached clipping. */
    CLIPPER_INVOCATIONS("clipperInvocations"),
    /** Primitives that left clipping. */
    CLIPPER_PRIMITIVES("clipperPrimitives"),
    /** Runs of the fragment shader. */
    FRAGMENT_INVOCATIONS("fragmentInvocations"),
    /** Runs of the compute shader. */
    COMPUTE_INVOCATIONS("computeInvocations");

    private final String key;

    Statistic(String key) {
        this.key = key;
    }

    /** Returns its key in an entry's map of statistics. */
    public String key() {
        return key;
    }

    OptionalLong in(Map<String, Long> statistics) {
        Long total = statistics.get(key);
        return total == null ? OptionalLong.empty() : OptionalLong.of(total);
    }
}
