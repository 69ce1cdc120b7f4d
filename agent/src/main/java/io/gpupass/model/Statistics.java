package io.gpupass.model;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Pipeline statistics. */
public record Statistics(
        long vertexInvocations,
        long clipperInvocations,
        long clipperPrimitives,
        long fragmentInvocations,
        long computeInvocations) {
    public Statistics plus(Statistics other) {
        return new Statistics(
                vertexInvocations + other.vertexInvocations,
                clipperInvocations + other.clipperInvocations,
                clipperPrimitives + other.clipperPrimitives,
                fragmentInvocations + other.fragmentInvocations,
                computeInvocations + other.computeInvocations);
    }

    /** By the names that reports use, in pipeline order. */
    public Map<String, Long> byName() {
        Map<String, Long> map = new LinkedHashMap<>();
        map.put("vertexInvocations", vertexInvocations);
        map.put("clipperInvocations", clipperInvocations);
        map.put("clipperPrimitives", clipperPrimitives);
        map.put("fragmentInvocations", fragmentInvocations);
        map.put("computeInvocations", computeInvocations);
        return Collections.unmodifiableMap(map);
    }
}
