package io.gpupass.timing.hitch;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.stacks.JavaFrame;
import io.gpupass.stacks.JavaStack;
import io.gpupass.timing.cpu.Activity;
import io.gpupass.timing.cpu.CpuShare;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class StackSamplesTest {
    private final StackSamples samples = new StackSamples();

    /** Each frame is a method's name and a line, innermost first. */
    private void add(long nanos, long weightNs, String... frames) {
        List<JavaFrame> stack = Arrays.stream(frames)
                .map(frame -> frame.split(":", -1))
                .map(it -> new JavaFrame("a.G", it[0], "G.java", Integer.parseInt(it[1])))
                .toList();
        samples.add(0, nanos, new CpuShare(new Activity(new JavaStack(stack), ""), weightNs, 1));
    }

    @Test
    void aMethodThatSpreadsItsTimeIsNamedAndNotOneOfItsCallees() {
        add(1, 10, "zip:1", "save:5", "main:9");
        add(2, 10, "write:2", "save:6", "main:9");
        add(3, 5, "write:2", "save:6", "main:9");
        add(4, 10, "hash:3", "save:7", "main:9");
        assertThat(StackSamples.commonStack(samples.between(0, 9)))
                .containsExactly("a.G.save(G.java:6)", "a.G.main(G.java:9)");
    }

    @Test
    void theTimeThatASampleStandsForDecidesAndNotTheNumberOfSamples() {
        add(1, 5, "input:1", "main:8");
        add(2, 5, "input:1", "main:8");
        add(3, 50, "load:2", "main:9");
        assertThat(StackSamples.commonStack(samples.between(0, 9)))
                .containsExactly("a.G.load(G.java:2)", "a.G.main(G.java:9)");
    }

    @Test
    void samplesFromAnotherTimeGiveNoStack() {
        add(1, 5, "input:1");
        add(20, 5, "draw:1");
        assertThat(samples.between(2, 19)).isEmpty();
    }
}
