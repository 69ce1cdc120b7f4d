package io.gpupass.bench.worker;

import java.io.Serializable;
import java.util.Map;

/** How the agent has divided one pass, by the names of its entries. */
public record DrawShares(Map<String, Entry> entries) implements Serializable {
    public record Entry(double percent, long samples) implements Serializable {}

    public Entry of(String name) {
        return entries.getOrDefault(name, new Entry(0, 0));
    }
}
