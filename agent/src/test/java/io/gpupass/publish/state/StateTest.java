package io.gpupass.publish.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.memory.ObjectKind;
import io.gpupass.model.Notices;
import org.junit.jupiter.api.Test;

class StateTest implements Notices {
    private final State state = new State(this);

    @Override
    public void info(String message) {}

    @Override
    public void warn(String message) {}

    @Test
    void memoryIsNotTrackedWhileTheAgentCannotSeeTheProgram() {
        state.trackMemory();
        assertThat(state.memory().tracked()).isTrue();

        state.decline("OpenGL was loaded before the agent.");
        assertThat(state.memory().tracked()).isFalse();

        state.liveObjects().newHandles().made(ObjectKind.BUFFER, 1, 100, false);
        assertThat(state.memory().liveBytes()).isEqualTo(100);

        state.stop().stop("A fault.");
        assertThat(state.memory().tracked()).isFalse();
    }
}
