package io.gpupass.timing.cpu;

import io.gpupass.model.HeapBudget;
import io.gpupass.stacks.JavaFrame;
import io.gpupass.stacks.JavaStack;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Adds up shares by activity, in bounded memory. One thread adds, and any may read. */
public final class CpuSums {
    /** Beyond this many activities a new one keeps only its innermost frame, and beyond twice as many only its call. */
    static final int MAX_STACKS = HeapBudget.fit(16_384);

    private final Map<Long, CpuShare> sums = new ConcurrentHashMap<>();

    public void add(CpuShare share) {
        CpuShare kept = share;
        for (int depth = 1; depth >= 0 && !hasRoom(kept, (2 - depth) * MAX_STACKS); depth--) {
            List<JavaFrame> inner =
                    share.activity().stack().frames().stream().limit(depth).toList();
            kept = new CpuShare(
                    new Activity(new JavaStack(inner), share.activity().call()), share.ns(), share.samples());
        }
        sums.merge(kept.activity().key(), kept, CpuShare::plus);
    }

    private boolean hasRoom(CpuShare share, int limit) {
        return sums.size() < limit || sums.containsKey(share.activity().key());
    }

    public List<CpuShare> shares() {
        return List.copyOf(sums.values());
    }

    /** Returns the shares, and starts afresh. */
    public List<CpuShare> take() {
        List<CpuShare> shares = shares();
        sums.clear();
        return shares;
    }
}
