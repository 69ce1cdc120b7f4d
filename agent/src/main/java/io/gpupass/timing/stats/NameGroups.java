package io.gpupass.timing.stats;

import io.gpupass.model.NameDirectory;
import io.gpupass.model.NameInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A copy of a directory that knows which ids share a text. The lowest id of such a group stands for it. */
final class NameGroups {
    private final NameDirectory directory;
    private final List<NameInfo> infos = new ArrayList<>();
    private final Map<String, Integer> byText = new HashMap<>();
    private int[] groups = new int[0];
    private int[] splits = new int[0];
    private int version;

    NameGroups(NameDirectory directory) {
        this.directory = directory;
        version = directory.version();
    }

    int group(int id) {
        cover(id);
        return groups[id];
    }

    NameInfo info(int id) {
        cover(id);
        return infos.get(id);
    }

    /** Changes when ids that this id stood for part ways: its earlier sums for a frame then describe none of them. */
    int splits(int id) {
        return splits[id];
    }

    /** Takes over changed texts. New ids need no refresh. */
    void refresh() {
        int current = directory.version();
        if (current == version) {
            return;
        }
        version = current;
        boolean renamed = false;
        for (int id = 0; id < infos.size(); id++) {
            NameInfo info = directory.label(id);
            renamed |= !infos.set(id, info).text().equals(info.text());
        }
        if (renamed) {
            byText.clear();
            for (int id = 0; id < infos.size(); id++) {
                int before = groups[id];
                join(id);
                if (groups[before] != groups[id]) {
                    splits[before]++;
                }
            }
        }
    }

    private void cover(int id) {
        if (id >= groups.length) {
            groups = Arrays.copyOf(groups, 2 * id + 1);
            splits = Arrays.copyOf(splits, groups.length);
        }
        while (infos.size() <= id) {
            infos.add(directory.label(infos.size()));
            join(infos.size() - 1);
        }
    }

    private void join(int id) {
        Integer first = byText.putIfAbsent(infos.get(id).text(), id);
        groups[id] = first == null ? id : first;
    }
}
