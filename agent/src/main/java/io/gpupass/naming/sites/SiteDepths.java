package io.gpupass.naming.sites;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Finds, for each site, the first frame that tells it from all others of its kind. */
final class SiteDepths {
    private final Map<Site, Integer> depths = new HashMap<>();

    SiteDepths(List<Site> sites) {
        List<Site> distinct = new ArrayList<>();
        for (Site site : sites) {
            if (!site.frames.isEmpty() && (site.provisional || site.canonical() == site)) {
                distinct.add(site);
            }
        }
        for (List<Site> kind : groups(distinct, site -> List.of(site.kind, site.provisional))) {
            byMethod(kind, 0, 0);
        }
    }

    int depth(Site site) {
        return depths.getOrDefault(site, 0);
    }

    /** Splits sites whose first {@code depth} methods agree. {@code parted} is the depth of the last split. */
    private void byMethod(List<Site> sites, int depth, int parted) {
        List<List<Site>> groups = groups(
                sites,
                site -> depth < site.frames.size() ? site.frames.get(depth).methodKey() : "");
        for (List<Site> group : groups) {
            boolean ended = depth >= group.get(0).frames.size();
            int at = groups.size() > 1 && !ended ? depth : parted;
            if (ended || group.size() == 1) {
                byLine(group, 0, at);
            } else {
                byMethod(group, depth + 1, at);
            }
        }
    }

    /** Splits sites whose methods all agree by their line numbers, and takes the outermost depth of a split. */
    private void byLine(List<Site> sites, int depth, int parted) {
        if (sites.size() == 1 || depth >= sites.get(0).frames.size()) {
            sites.forEach(site -> depths.put(site, parted));
            return;
        }
        List<List<Site>> groups = groups(sites, site -> site.frames.get(depth));
        for (List<Site> group : groups) {
            byLine(group, depth + 1, groups.size() > 1 ? Math.max(depth, parted) : parted);
        }
    }

    /** Returns the items with equal keys together, in the order in which the keys first appear. */
    static <T> List<List<T>> groups(List<T> items, Function<T, Object> key) {
        Map<Object, List<T>> groups = new LinkedHashMap<>();
        for (T item : items) {
            groups.computeIfAbsent(key.apply(item), any -> new ArrayList<>()).add(item);
        }
        return List.copyOf(groups.values());
    }
}
