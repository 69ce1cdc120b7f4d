package io.gpupass.analysis;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The groups that names form. A group is a path up to a slash, such as {@code frame/shadows/}, that two names share. */
public final class NamePaths {
    private final Set<String> groups = new HashSet<>();

    public NamePaths(Collection<String> names) {
        Set<String> seen = new HashSet<>();
        for (String name : new HashSet<>(names)) {
            for (int end = name.indexOf('/') + 1; end > 0; end = name.indexOf('/', end) + 1) {
                if (!seen.add(name.substring(0, end))) {
                    groups.add(name.substring(0, end));
                }
            }
        }
    }

    public Set<String> groups() {
        return groups;
    }

    /** Cuts a name after each group that it lies in. The pieces joined give the name again. */
    public List<String> split(String name) {
        List<String> pieces = new ArrayList<>();
        int start = 0;
        int end = name.indexOf('/') + 1;
        while (end > 0 && end < name.length() && groups.contains(name.substring(0, end))) {
            pieces.add(name.substring(start, end));
            start = end;
            end = name.indexOf('/', end) + 1;
        }
        pieces.add(name.substring(start));
        return pieces;
    }
}
