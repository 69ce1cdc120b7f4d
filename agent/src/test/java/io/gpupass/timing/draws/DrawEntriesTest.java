package io.gpupass.timing.draws;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.model.DrawNode;
import io.gpupass.model.DrawReport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DrawEntriesTest {
    private final Map<String, DrawNode> nodes = new HashMap<>();

    @Test
    void aHelperThatSeveralSystemsCallNamesNothing() {
        assertThat(entries("main water mesh @p", "main sky mesh @p", "main terrain tile mesh @p"))
                .containsExactly("sky 1", "tile 1", "water 1");
    }

    @Test
    void aTagComesBeforeTheMethod() {
        assertThat(entries("main mesh #lake @p", "main mesh #lake @q", "main sky @p"))
                .containsExactly("lake 2", "sky 1");
    }

    @Test
    void equalStacksAreToldApartByTheirPipelines() {
        assertThat(entries("main mesh @p", "main mesh @q", "")).containsExactly("<pass> 1", "p 1", "q 1");
    }

    @Test
    void aFrameThatHasTwoCallersIsStillDividedBySystem() {
        assertThat(entries(
                        "main loop frame water mesh @p",
                        "main loop frame sky mesh @p",
                        "main resize frame water mesh @p",
                        "main resize frame sky mesh @p"))
                .containsExactly("sky 2", "water 2");
    }

    @Test
    void aMethodThatCallsItsOwnLambdaStillNamesItsDraws() {
        assertThat(entries("main water each water mesh @p", "main sky mesh @p", "main trees each mesh @p"))
                .containsExactly("sky 1", "trees 1", "water 1");
    }

    @Test
    void timeThatCouldNotBeSeparatedIsNamedAfterTheSharedCaller() {
        assertThat(entries("main resize frame", "main loop frame water mesh @p", "main loop frame sky mesh @p"))
                .containsExactly("frame 1", "sky 1", "water 1");
    }

    /** Gives each stack one millisecond. A tag starts with {@code #}, and a pipeline with {@code @}. */
    private List<String> entries(String... stacks) {
        List<DrawProfile.Slice> slices = new ArrayList<>();
        for (String stack : stacks) {
            slices.add(new DrawProfile.Slice(node(stack), 1, 1));
        }
        List<DrawReport.Entry> entries = DrawEntries.of(slices);
        return entries.stream()
                .map(entry -> entry.label() + " " + Math.round(entry.totalMs()))
                .toList();
    }

    private DrawNode node(String stack) {
        if (stack.isEmpty()) {
            return DrawNode.ROOT;
        }
        int space = stack.lastIndexOf(' ');
        DrawNode parent = node(stack.substring(0, Math.max(0, space)));
        String last = stack.substring(space + 1);
        DrawNode.Kind kind = switch (last.charAt(0)) {
            case '#' -> DrawNode.Kind.TAG;
            case '@' -> DrawNode.Kind.PIPELINE;
            default -> DrawNode.Kind.METHOD;
        };
        return nodes.computeIfAbsent(
                stack, key -> new DrawNode(nodes.size() + 1, parent, kind, last.replaceAll("[#@]", "")));
    }
}
