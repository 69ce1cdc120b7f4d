package io.gpupass.timing.draws;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.model.DrawCounts;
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

    @Test
    void drawsThatOnlyTheirLinesTellApartHaveThem() {
        assertThat(entries("main two @p :1;:41", "main two @p :1;:43")).containsExactly("two:41 1", "two:43 1");
        assertThat(entries("main scene mesh @p :1;:41;:9", "main scene mesh @p :1;:43;:9", "main sky mesh @p :2;:5;:9"))
                .containsExactly("scene:41 1", "scene:43 1", "sky 1");
    }

    @Test
    void linesThatTellNothingAreLeftOut() {
        assertThat(entries("main two @p :1;:41", "main two @q :1;:43")).containsExactly("p 1", "q 1");
        assertThat(entries("main water @p :1;:7", "main water @p :2;:7", "main sky @p :1;:9", "main sky @p :2;:9"))
                .containsExactly("sky 2", "water 2");
    }

    @Test
    void aBatchIsNamedAfterItsCallerEvenIfNothingElseDraws() {
        assertThat(entries("main bullets + @p :1;:41")).containsExactly("bullets 1");
    }

    @Test
    void manyNumberedTagsAreOneEntryExceptForADearOne() {
        List<String> stacks = new ArrayList<>(List.of("main #lod0 @p", "main #lod1 @p"));
        for (int i = 0; i < DrawEntries.MAX_SIBLINGS; i++) {
            stacks.add("main #grass" + i + " @p");
        }
        assertThat(entries(stacks.toArray(String[]::new))).hasSize(2 + DrawEntries.MAX_SIBLINGS);

        stacks.addAll(List.of("main #grass98 @p", "main #grass99 @dear"));
        assertThat(entries(stacks.toArray(String[]::new)))
                .containsExactly("grass99 50", "grass# (17 tags) 17", "lod0 1", "lod1 1");
    }

    /**
     * Gives each stack one millisecond, or 50 with the pipeline {@code dear}. A tag starts with {@code #}, a pipeline with {@code @} and the lines with a colon, and {@code +} is a batch.
     */
    private List<String> entries(String... stacks) {
        List<DrawProfile.Slice> slices = new ArrayList<>();
        for (String stack : stacks) {
            slices.add(new DrawProfile.Slice(node(stack), stack.contains("@dear") ? 50 : 1, 1, DrawCounts.NONE));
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
            case '+' -> DrawNode.Kind.BATCH;
            case ':' -> DrawNode.Kind.LINES;
            default -> DrawNode.Kind.METHOD;
        };
        return nodes.computeIfAbsent(
                stack, key -> new DrawNode(nodes.size() + 1, parent, kind, last.replaceAll("[#@]", "")));
    }
}
