package io.gpupass.timing.draws;

import io.gpupass.model.DrawShare;
import io.gpupass.support.LongMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Adds up shares by pass name and node. One thread adds, and any thread may read meanwhile. */
public final class DrawSums {
    /** This many pairs of a pass name and a node are kept. The time of later pairs counts as not sampled. */
    private static final int MAX_PAIRS = 65_536;

    private final Map<Long, DrawShare> shares = new ConcurrentHashMap<>();

    public void add(DrawShare share) {
        long key = LongMap.mix(share.node(), share.label());
        if (share.isWholePass() || shares.size() < MAX_PAIRS || shares.containsKey(key)) {
            shares.merge(key, share, DrawShare::plus);
        }
    }

    public void addAll(List<DrawShare> more) {
        more.forEach(this::add);
    }

    public List<DrawShare> shares() {
        return List.copyOf(shares.values());
    }

    public boolean isEmpty() {
        return shares.isEmpty();
    }

    /** Returns the shares and starts afresh. */
    public List<DrawShare> take() {
        List<DrawShare> taken = shares();
        shares.clear();
        return taken;
    }
}
