package io.gpupass.publish.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.memory.ObjectKind;
import io.gpupass.options.Options;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StateTest {
    private final State state = new State(Options.parse("memory", Map.of()), null);

    @Test
    void memoryIsNotTrackedWhileTheAgentCannotSeeTheProgram() {
        assertThat(state.memory().tracked()).isTrue();

        state.declined("OpenGL was loaded before the agent.");
        assertThat(state.memory().tracked()).isFalse();

        state.liveObjects().newHandles().made(ObjectKind.BUFFER, 1, 100, false);
        assertThat(state.memory().liveBytes()).isEqualTo(100);

        state.stopState().stop("A fault.");
        assertThat(state.memory().tracked()).isFalse();
    }
}
