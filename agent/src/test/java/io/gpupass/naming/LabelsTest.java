package io.gpupass.naming;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.model.NameInfo;
import io.gpupass.naming.labels.Label;
import io.gpupass.naming.labels.LabelPath;
import io.gpupass.naming.labels.LabelStack;
import io.gpupass.naming.rules.RuleName;
import io.gpupass.naming.sites.ObjectType;
import io.gpupass.naming.sites.Target;
import io.gpupass.support.NameText;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LabelsTest {
    private final Rig rig = new Rig();
    private final Target target = rig.target(rig.view(8));

    private Label label(String text) {
        return rig.label(text);
    }

    private NameInfo name(LabelPath path) {
        return rig.names.label(rig.names.ofPass(path, target, null, 1));
    }

    private LabelPath path(String text) {
        return rig.labels.child(rig.labels.root(), label(text));
    }

    @ParameterizedTest
    @ValueSource(strings = {"тени", "影", "ظل", "\uD83C\uDF05 sky", "{} %s ${HOME} \\n <b>"})
    void printableTextIsKept(String text) {
        assertThat(label(text).text()).isEqualTo(text);
    }

    @Test
    void whatBreaksALineOrDrivesATerminalIsReplaced() {
        assertThat(label("a|b\r\nc\u001b[2Jd\u009be\u2028f\u202Eg").text()).isEqualTo("a_b__c_[2Jd_e_f_g");
    }

    @Test
    void aLongNameKeepsItsStartAndItsEndAndIsCutBetweenCharacters() {
        String sunrise = "\uD83C\uDF05";
        assertThat(label("x".repeat(256)).text()).isEqualTo("x".repeat(256));
        assertThat(label("a" + "x".repeat(5_000) + "z").text())
                .isEqualTo("a" + "x".repeat(63) + "..." + "x".repeat(188) + "z");
        assertThat(label("影".repeat(5_000)).text()).isEqualTo("影".repeat(64) + "..." + "影".repeat(189));
        assertThat(label("x" + sunrise.repeat(5_000)).text())
                .isEqualTo("x" + sunrise.repeat(31) + "..." + sunrise.repeat(94));
        assertThat(rig.labels
                        .child(path("x".repeat(200)), label("y".repeat(200)))
                        .text())
                .isEqualTo("x".repeat(64) + "..." + "y".repeat(189));
    }

    @Property(seed = "4", tries = 300)
    void anyBytesBecomeOneCleanLine(@ForAll @Size(max = 1_500) byte[] bytes) {
        String text = rig.memory.decode(rig.memory.put(bytes));

        assertThat(text).hasSizeLessThanOrEqualTo(256).doesNotContainPattern("[|\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}]");
        assertThat(NameText.oneLine(text)).isEqualTo(text);
    }

    @Test
    void aLabelIsKnownByItsTextNotItsAddress() {
        assertThat(label("shadow")).isSameAs(label("shadow")).isNotSameAs(label("shadoW"));
    }

    @Test
    void aNullOrBlankLabelAddsNothing() {
        LabelPath frame = path("frame");
        assertThat(rig.labels.child(frame, rig.labels.at(rig.memory, 0, Memory.TO_ZERO)))
                .isSameAs(frame);
        assertThat(rig.labels.child(frame, label("  "))).isSameAs(frame);
    }

    @Property(seed = "4", tries = 50)
    void aStackGivesThePathOfItsInnermostOpenRegions(@ForAll long seed) {
        Random random = new Random(seed);
        Rig own = new Rig();
        LabelStack stack = new LabelStack(own.labels);
        LabelPath queue = own.labels.child(own.labels.root(), own.label("q"));
        List<String> model = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            if (random.nextInt(9) < 5) {
                model.add("r" + random.nextInt(3));
                stack.push(own.label(model.get(model.size() - 1)), RuleName.NONE);
                model.subList(0, Math.max(0, model.size() - 16)).clear();
            } else {
                model.subList(Math.max(0, model.size() - 1), model.size()).clear();
                stack.pop();
            }
            if (random.nextBoolean()) {
                assertThat(stack.pathUnder(own.labels.root()).text()).isEqualTo(String.join("/", model));
            } else if (!model.isEmpty()) {
                assertThat(stack.pathUnder(queue).text()).isEqualTo("q/" + String.join("/", model));
            }
        }
    }

    @Test
    void labelsPastTheLimitAreOtherAndEarlierOnesStay() {
        for (int i = 0; i < 20_000; i++) {
            assertThat(name(path("frame " + i)).text()).isEqualTo(i < 4_096 ? "frame " + i : "<other>");
            assertThat(rig.fullReports > 0).isEqualTo(i >= 4_096);
        }
        assertThat(name(path("frame 7")).text()).isEqualTo("frame 7");
    }

    @Test
    void aLabelComesBeforeAnObjectNameWhichCanBeChangedAndTakenAway() {
        rig.objects.named(ObjectType.IMAGE, 1, rig.memory.put("image"), Memory.TO_ZERO);
        assertThat(name(rig.labels.root())).isEqualTo(new NameInfo("image", "object", ""));
        assertThat(name(path("region"))).isEqualTo(new NameInfo("region", "label", ""));

        rig.objects.named(ObjectType.IMAGE_VIEW, 1, rig.memory.put("view"), Memory.TO_ZERO);
        assertThat(name(rig.labels.root()).text()).isEqualTo("view");
        rig.objects.named(ObjectType.IMAGE_VIEW, 1, 0, Memory.TO_ZERO);
        assertThat(name(rig.labels.root()).text()).isEqualTo("image");
    }

    @Test
    void aReusedHandleHasNoName() {
        rig.objects.named(ObjectType.PIPELINE, 7, rig.memory.put("cull"), Memory.TO_ZERO);
        assertThat(rig.targets.of("compute", ObjectType.PIPELINE, 7).hasName()).isTrue();

        rig.objects.destroyed(ObjectType.PIPELINE, 7);

        assertThat(rig.targets.of("compute", ObjectType.PIPELINE, 7).hasName()).isFalse();
    }

    @Test
    void aTransferDoesNotTakeTheNameOfThePassThatDrawsIntoItsImage() {
        rig.objects.named(ObjectType.IMAGE, 1, rig.memory.put("gbuffer"), Memory.TO_ZERO);

        assertThat(target.hasName()).isTrue();
        assertThat(rig.targets.of("transfer", ObjectType.IMAGE, 1).hasName()).isFalse();
    }
}
