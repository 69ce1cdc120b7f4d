package io.gpupass.analysis;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The beginnings that two names share: a path up to a slash, such as {@code frame/shadows/}, or a long call site up to
 * a space.
 */
public final class NamePaths {
    /** Names such as {@code bloom 1} and {@code bloom 2} are easier to read whole. */
    private static final int MIN_CHARS_BEFORE_SPACE = 20;

    private final Set<String> groups = new HashSet<>();

    public NamePaths(Collection<String> names) {
        Set<String> seen = new HashSet<>();
        for (String name : new HashSet<>(names)) {
            for (int end : cuts(name)) {
                if (!seen.add(name.substring(0, end))) {
                    groups.add(name.substring(0, end));
                }
            }
        }
    }

    private static int[] cuts(String name) {
        int space = name.indexOf(' ', name.lastIndexOf('/') + 1);
        return IntStream.range(0, name.length() - 1)
                .filter(at ->
                        name.charAt(at) == '/' || (at == space && at - name.lastIndexOf('/') > MIN_CHARS_BEFORE_SPACE))
                .map(at -> at + 1)
                .toArray();
    }

    public Set<String> groups() {
        return groups;
    }

    /** Cuts a name after each beginning that it shares. The pieces joined give the name again. */
    public List<String> split(String name) {
        List<String> pieces = new ArrayList<>();
        int start = 0;
        for (int end : cuts(name)) {
            if (groups.contains(name.substring(0, end))) {
                pieces.add(name.substring(start, end));
                start = end;
            }
        }
        pieces.add(name.substring(start));
        return pieces;
    }
}
