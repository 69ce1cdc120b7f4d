package io.gpupass.timing;

import io.gpupass.model.NameDirectory;
import io.gpupass.model.NameInfo;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Id n reads {@code Ln} until it is named. */
public final class FakeNames implements NameDirectory {
    private final Map<Integer, String> texts = new ConcurrentHashMap<>();
    private final AtomicInteger version = new AtomicInteger();
    private volatile boolean heapFull;

    /** Makes the next look-up find the heap full. */
    public void failOnce() {
        heapFull = true;
    }

    public FakeNames name(int id, String text) {
        texts.put(id, text);
        version.incrementAndGet();
        return this;
    }

    @Override
    public int version() {
        return version.get();
    }

    @Override
    public NameInfo label(int id) {
        if (heapFull) {
            heapFull = false;
            throw new OutOfMemoryError();
        }
        return new NameInfo(texts.getOrDefault(id, "L" + id), "label", "site" + id);
    }
}
