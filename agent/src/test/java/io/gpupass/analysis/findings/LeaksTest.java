package io.gpupass.analysis.findings;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.memory.StackMemory;
import io.gpupass.stacks.JavaFrame;
import io.gpupass.stacks.JavaStack;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LeaksTest {
    /** Returns 1,000 objects that were made in as many frames. The methods come innermost first. */
    private static StackMemory made(String kind, long bytesEach, boolean growing, String... methods) {
        JavaStack stack = new JavaStack(Stream.of(methods)
                .map(method -> new JavaFrame("my.Game", method, "Game.java", 7))
                .toList());
        long bytes = 1000 * bytesEach;
        return new StackMemory(0, kind, stack, "", bytes, 1000, bytes, growing, growing ? bytesEach : 0, 0, 0);
    }

    @Test
    void aSiteHasAllThatItLeaksAndNothingElse() {
        List<Finding> found = Leaks.of(List.of(
                made("texture", 16_000, true, "target", "minimap", "render"),
                made("renderbuffer", 8_000, true, "target", "minimap", "render"),
                made("framebuffer", 0, true, "target", "minimap", "render"),
                made("texture", 99_000, false, "target", "create"),
                made("buffer", 12_000, true, "trail", "render")));

        assertThat(found).hasSize(2);
        assertThat(found.get(0).text())
                .startsWith(
                        "Game.minimap(Game.java:7) leaks: 1,000 textures, 1,000 renderbuffers, 1,000 framebuffers and 24 MB so far, 24 KB more in each frame.");
        assertThat(found.get(1).text()).startsWith("Game.trail(Game.java:7) leaks: 1,000 buffers and 12 MB so far");
    }
}
