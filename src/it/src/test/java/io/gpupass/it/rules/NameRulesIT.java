package io.gpupass.it.rules;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class NameRulesIT {
    private static final List<String> GOOD = List.of(
            "Painter.paint:arg0.name",
            "io.gpupass.it.rules.Painter.cascade:arg1",
            "Painter.own:this.title",
            "Tiles.fill",
            "Painter.stage:arg0",
            "Painter.open:arg0",
            "Painter.compute:arg0",
            "Painter.fail",
            "Painter.delegate",
            "Sky.draw",
            "Painter.blur:this.kind");
    private static final List<String> BAD = List.of(
            "paint",
            "Paintr.paint",
            "Painter.pain",
            "Painter.values:this.titel",
            "Painter.own:arg3",
            "Tagged.furtherOn",
            "Painter.stage(String, VkCommandBuffer):arg0",
            "Painter.main:this",
            "Painter.throwing:this.values.length");
    private static final String OPTIONS = "name=" + String.join(";", GOOD) + ",name=" + String.join(";", BAD);
    private static final String TAGS =
            ",draws=on,tag=Painter.paint:arg0.name;Painter.cascade:arg0;Tagged.bind:arg0.name";

    private static final Pattern TAGGED =
            Pattern.compile("Tagged\\.(\\w+);(?:Graphics|Compute)\\.\\w+;(?:([a-z]+);)?[^;]+$");

    private Output output;

    @BeforeAll
    void run() {
        output = Fork.host(Painter.class).options(OPTIONS + TAGS).run();
    }

    /** Three passes keep the name of their object: those of a null, of a null name and of a getter that throws. */
    @Test
    void readsEveryKindOfValue() {
        Report report = output.totals("values")
                .assertExactly(
                        Painter.FRAMES,
                        Map.ofEntries(
                                entry("inherited", 1),
                                entry("computed", 1),
                                entry("123456", 1),
                                entry("0.1", 1),
                                entry("HIGH", 1),
                                entry("1000000", 1),
                                entry("two_lines_", 1),
                                entry("Opaque", 1),
                                entry("object", 3),
                                entry("7", 1),
                                entry("painter", 1),
                                entry("Tiles.fill", 1)));
        assertThat(report.entry("inherited").text("nameSource")).isEqualTo("rule");
        assertThat(report.entry("object").text("nameSource")).isEqualTo("object");
    }

    @Test
    void callsAndLabelsNestInTheOrderInWhichTheyBegan() {
        output.totals("nesting")
                .assertExactly(
                        Painter.FRAMES,
                        Map.of(
                                "label/outer/inner", 1,
                                "label/outer/label", 1,
                                "label/outer/label/last", 1,
                                "label/outer", 1,
                                "first", 1,
                                "second", 1,
                                "cull", 1,
                                "sort", 1));
    }

    @Test
    void aNameEndsWhenItsMethodThrows() {
        output.totals("throwing").assertExactly(Painter.FRAMES, Map.of("Painter.fail", 1, "object", 1));
        assertThat(output.fact("caught")).isEqualTo(Integer.toString(Painter.FRAMES));
    }

    @Test
    void aNameHoldsOnItsOwnThreadOnly() {
        output.totals("threads").assertExactly(Painter.FRAMES, Map.of("Painter.delegate", 1, "object", 1));
    }

    @Test
    void kotlinsClassesAndMembersGoByTheirNamesInTheSource() {
        output.totals("kotlin").assertExactly(Painter.FRAMES, Map.of("Sky.draw", 1, "gaussian", 1));
    }

    @Test
    void aTagLastsUntilTheNextOrTheEndOfThePass() {
        List<String> flame = ((String) output.bean("tags").get("Flame")).lines().toList();
        Map<String, String> tagOfCaller = new HashMap<>();
        for (String line : flame) {
            Matcher parts = TAGGED.matcher(line);
            if (parts.find()) {
                String tag = parts.group(2) == null ? "none" : parts.group(2);
                tagOfCaller.merge(parts.group(1), tag, (one, other) -> one.equals(other) ? one : one + " " + other);
            }
        }
        assertThat(tagOfCaller)
                .as("tags in %s", flame)
                .isEqualTo(Map.ofEntries(
                        entry("beforeAnyTag", "none"),
                        entry("afterATag", "water"),
                        entry("furtherOn", "water"),
                        entry("afterANull", "none"),
                        entry("afterTheNextTag", "sky"),
                        entry("afterAnotherBuffer", "sky"),
                        entry("inTheNextPass", "none"),
                        entry("inADispatch", "particles"),
                        entry("afterTheDispatch", "none"),
                        entry("frame", "none"),
                        entry("taggedBeforeItsPass", "hud")));
    }

    @Test
    void aTagEndsWithItsPassHoweverThatIsTimed() {
        Output overfull = Fork.host(Overfull.class)
                .options("draws=on,stats=on,tag=Tagged.bind:arg0.name,queries=" + 2 * Overfull.PASSES)
                .run();

        assertSoftly(soft -> {
            String flame = (String) overfull.bean("end").get("Flame");
            soft.assertThat(flame)
                    .contains(
                            "Overfull.firstDispatch;Compute.dispatch;particles;",
                            "Overfull.secondDispatch;Compute.dispatch;particles;");
            soft.assertThat(flame).contains("Overfull.afterADrop;").doesNotContain(";dropped;");
            soft.assertThat(overfull.messages("lie in order")).isEmpty();
        });
    }

    @Test
    void theSteadyStateAllocatesNothing() {
        assertThat(output.fact("tagBytes")).isEqualTo("0");
        assertThat(Fork.host(Painter.class, "allocation")
                        .withoutValidation()
                        .options(OPTIONS)
                        .run()
                        .fact("bytes"))
                .isEqualTo("0");
    }

    @Test
    void eachFaultyRuleGetsOneMessageWithWhatExists() {
        assertMessage("\"paint\"", "Class.method");
        assertMessage("name=Paintr.paint ", "no class Paintr", "similar name: io.gpupass.it.rules.Painter");
        assertMessage("name=Painter.pain ", "no method pain in io.gpupass.it.rules.Painter", "cascade");
        assertMessage("this.titel", "no field or getter titel", "It has: title, ");
        assertMessage("Painter.own:arg3", "no argument after arg0");
        assertMessage("Painter.stage(String, VkCommandBuffer):arg0", "without a parameter list");
        assertMessage("name=Tagged.furtherOn ", "no timed pass has begun", "tag=");
        assertMessage("Painter.main:this", "is static");
        assertMessage("this.values.length", "java.lang.Object[]");
        assertThat(output.messages("rule|name=|tag=|engine=")).hasSameSizeAs(BAD);
    }

    private void assertMessage(String rule, String... words) {
        assertThat(output.messages().stream().filter(message -> message.contains(rule)))
                .as("messages about %s in %s", rule, output)
                .singleElement()
                .asString()
                .contains(words);
    }
}
