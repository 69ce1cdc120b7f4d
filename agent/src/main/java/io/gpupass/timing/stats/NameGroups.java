package io.gpupass.timing.stats;

import io.gpupass.model.Frame;
import io.gpupass.model.NameDirectory;
import io.gpupass.model.NameInfo;
import io.gpupass.model.Pass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Caches a directory's names, and groups the ids that share a text. A group is known by its lowest id. */
final class NameGroups {
    private static final NameDirectory NO_DIRECTORY = new NameDirectory() {
        @Override
        public int version() {
            return 0;
        }

        @Override
        public NameInfo label(int id) {
            throw new IllegalArgumentException("The snapshot has no name " + id);
        }
    };

    private final NameDirectory directory;
    private List<NameInfo> infos = new ArrayList<>();
    private Map<String, Integer> byText = new HashMap<>();
    private int[] groups = new int[0];
    private int[] splits = new int[0];
    private int version;
    private @Nullable NameGroups snapshot;

    NameGroups(NameDirectory directory) {
        this.directory = directory;
        version = directory.version();
    }

    /** Returns a copy of the ids covered so far. It never changes or asks the directory, so any thread may use it. */
    NameGroups snapshot() {
        if (snapshot == null) {
            NameGroups copy = new NameGroups(NO_DIRECTORY);
            copy.infos.addAll(infos);
            copy.groups = groups.clone();
            copy.splits = splits.clone();
            snapshot = copy;
        }
        return snapshot;
    }

    int group(int id) {
        cover(id);
        return groups[id];
    }

    NameInfo info(int id) {
        cover(id);
        return infos.get(id);
    }

    /**
     * Counts how often this id's group has split, because its members got different texts. The times per frame that
     * were kept for the whole group then fit none of them.
     */
    int splits(int id) {
        return splits[id];
    }

    /** Takes over changed texts. New ids need no refresh. */
    void refresh() {
        int current = directory.version();
        if (current == version) {
            return;
        }
        // Nothing changes until all has been allocated, so that a full heap leaves this as it was.
        NameGroups now = new NameGroups(directory);
        now.cover(infos.size() - 1);
        for (int id = 0; id < infos.size(); id++) {
            if (now.groups[groups[id]] != now.groups[id]) {
                splits[groups[id]]++;
            }
        }
        System.arraycopy(now.groups, 0, groups, 0, infos.size());
        infos = now.infos;
        byText = now.byText;
        version = current;
        snapshot = null;
    }

    /** Looks up every name that the frame uses. */
    void cover(Frame frame) {
        for (int i = 0; i < frame.passes().size(); i++) {
            Pass pass = frame.passes().get(i);
            cover(pass.label());
            for (int part = 0; part < pass.parts().size(); part++) {
                cover(pass.parts().get(part).label());
            }
        }
    }

    private void cover(int id) {
        if (id >= groups.length) {
            splits = Arrays.copyOf(splits, 2 * id + 1);
            groups = Arrays.copyOf(groups, splits.length);
        }
        while (infos.size() <= id) {
            int next = infos.size();
            NameInfo info = directory.label(next);
            Integer first = byText.putIfAbsent(info.text(), next);
            groups[next] = first == null ? next : first;
            snapshot = null;
            infos.add(info);
        }
    }
}
