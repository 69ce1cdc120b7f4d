package io.gpupass.memory;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.stacks.JavaFrame;
import io.gpupass.stacks.JavaStack;
import java.util.List;
import org.junit.jupiter.api.Test;

class MemorySitesTest {
    @Test
    void aMethodAndItsLambdaThatShareAHelperEachKeepTheirLine() {
        StackMemory direct = madeBy(at("helper", 5), at("main", 10));
        StackMemory inLambda = madeBy(at("helper", 5), at("lambda$main$0", 20), at("loop", 30), at("main", 19));
        MemorySites sites = new MemorySites(List.of(direct, inLambda));
        assertThat(sites.site(direct)).isEqualTo("Game.main(Game.java:10)");
        assertThat(sites.site(inLambda)).isEqualTo("Game.main(Game.java:20)");
    }

    private static JavaFrame at(String method, int line) {
        return new JavaFrame("my.Game", method, "Game.java", line);
    }

    private static StackMemory madeBy(JavaFrame... frames) {
        return new StackMemory(0, "texture", new JavaStack(List.of(frames)), "", 0, 1, 0, false, 0, 0, 0);
    }
}
