package io.gpupass.api;

import java.util.List;

/**
 * One stack of a flame graph of GPU time.
 *
 * @param path the pass, then the Java frames from the outermost in, the tag and the pipeline, as far as they are known
 * @param nsPerFrame the mean time in a frame of what ends exactly here
 */
public record FlameStack(List<String> path, long nsPerFrame) {
    public FlameStack {
        path = List.copyOf(path);
    }

    /** Reads a line such as {@code main;Game.frame;Water.draw 1060000}. A name may have spaces in it. */
    static FlameStack parse(String collapsed) {
        int space = collapsed.lastIndexOf(' ');
        return new FlameStack(
                List.of(collapsed.substring(0, space).split(";", -1)), Long.parseLong(collapsed.substring(space + 1)));
    }
}
