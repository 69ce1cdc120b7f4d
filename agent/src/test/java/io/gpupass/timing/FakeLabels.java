package io.gpupass.timing;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Id n reads {@code Ln} until it is named. */
public final class FakeLabels implements LabelDirectory {
    private final Map<Integer, String> texts = new ConcurrentHashMap<>();
    private final AtomicInteger version = new AtomicInteger();

    public FakeLabels name(int id, String text) {
        texts.put(id, text);
        version.incrementAndGet();
        return this;
    }

    @Override
    public int version() {
        return version.get();
    }

    @Override
    public LabelInfo label(int id) {
        return new LabelInfo(texts.getOrDefault(id, "L" + id), "label", "site" + id);
    }
}
