package io.gpupass.options;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RuleOptionsTest {
    private static Options parse(String arguments) {
        return Options.parse(arguments, Map.of());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a.B.C.draw:arg1.mesh.name",
                " 'a.B$C#draw() : arg1.mesh().name' ;",
                "a/B$C::draw:arg1.mesh.name",
            })
    void readsWhatPeopleType(String written) {
        Options options = parse("draws=on,tag=" + written);

        assertThat(options.warnings()).isEmpty();
        assertThat(options.rules())
                .singleElement()
                .extracting(Rule::use, Rule::type, Rule::method, Rule::start, Rule::steps)
                .containsExactly(Rule.Use.TAG, "a.B.C", "draw", 1, List.of("mesh", "name"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "draw",
                "A.",
                "A.b:",
                "A.b:mesh.name",
                "A.b:arg",
                "A.b(int)",
                "A.b(Node, int):arg0",
                "A.*",
                "A.b:arg0..name"
            })
    void aFaultyRuleIsNamedAndTheOthersStay(String written) {
        Options options = parse("name=A.first;" + written + ";A.last");

        assertThat(options.warnings()).singleElement().asString().contains('"' + written + '"');
        assertThat(options.rules()).extracting(Rule::method).containsExactly("first", "last");
    }

    @Test
    void aTagNeedsDraws() {
        Options options = parse("tag=A.b");

        assertThat(options.warnings()).containsExactly("tag=A.b has no effect without draws=on.");
        assertThat(options.rules()).isEmpty();
        assertThat(parse("tag=none").warnings()).isEmpty();
    }

    @Test
    void aBatchNeedsDrawsAndHasNoValue() {
        assertThat(parse("batch=A.b").warnings()).containsExactly("batch=A.b has no effect without draws=on.");
        assertThat(parse("draws,batch=A.b:arg0").warnings())
                .singleElement()
                .asString()
                .contains("without a value");
        assertThat(parse("draws,batch=A.b;A.c,batch=A.d").rules())
                .extracting(Rule::method)
                .containsExactly("b", "c", "d");
    }

    @Test
    void anOpenParenthesisSwallowsNoOption() {
        assertThat(parse("name=A.b(,slots=7,record=a).jfr").slots()).isEqualTo(7);
        assertThat(parse("record=a(b,stats,name=A.b()").stats()).isTrue();
    }

    @Test
    void aCommaBetweenRulesIsExplained() {
        assertThat(parse("name=A.b,C.d").warnings()).singleElement().asString().contains("C.d", "separated by ;");
    }

    @Test
    void aFrameEndsAtAMethodWithoutAValue() {
        assertThat(parse("frame=Game.present").frame()).isEqualTo(FrameEnd.METHOD);
        for (String faulty : List.of("method", "Game.tick:arg0")) {
            Options options = parse("frame=" + faulty);
            assertThat(options.frame()).isEqualTo(FrameEnd.AUTO);
            assertThat(options.rules()).isEmpty();
            assertThat(options.warnings()).singleElement().asString().contains("Class.method");
        }
    }

    @Test
    void knowsItsEngines() {
        assertThat(parse("engine=libGDX").engines()).containsExactly(Engine.LIBGDX);
        assertThat(parse("engine=none").engines()).isEmpty();
        for (String automatic : new String[] {"", "engine=auto", "engine=unity"}) {
            assertThat(parse(automatic).engines()).containsExactly(Engine.values());
        }
        assertThat(parse("engine=auto").warnings()).isEmpty();
        assertThat(parse("engine=unity").warnings()).singleElement().asString().contains("kool, jme, libgdx");
    }
}
