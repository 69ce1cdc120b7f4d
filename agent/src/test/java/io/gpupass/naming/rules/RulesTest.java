package io.gpupass.naming.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gpupass.options.Engine;
import io.gpupass.options.Rule;
import io.gpupass.weave.MethodWatcher.Declared;
import java.lang.reflect.Modifier;
import net.bytebuddy.ByteBuddy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RulesTest {
    @ParameterizedTest
    @CsvSource({
        "Tiles,a/Renderer$Tiles,true",
        "a.Renderer.Tiles,a/Renderer$Tiles,true",
        "Renderer,a/Renderer$Tiles,false",
        "Renderer,a/MyRenderer,false",
        "b.Renderer,a/Renderer,false",
        "Renderer,a/Renderer$1,true",
        "Local,a/Renderer$1Local,true",
        "Renderer,a/Renderer$Companion,true",
        "Sky,SkyKt,true",
        "Sky,Sky/Cloud,false"
    })
    void aClassGoesByItsNameInTheSource(String written, String internalName, boolean matches) {
        assertThat(SourceNames.isClass(written, internalName)).isEqualTo(matches);
    }

    @Test
    void kotlinsSuffixesAreLeftOutButItsLambdasStayApart() {
        assertThat(SourceNames.ofMethod("draw-8_81llA", Modifier.PRIVATE)).isEqualTo("draw");
        assertThat(SourceNames.ofMethod("draw$kool_core", Modifier.PUBLIC)).isEqualTo("draw");
        assertThat(SourceNames.ofMethod("draw$lambda$0", Modifier.PRIVATE)).isNotEqualTo("draw");
    }

    @ParameterizedTest
    @CsvSource({"NAME,A.draw,true", "NAME,A.draw:this.name,true", "NAME,A.draw:arg0,false", "FRAME,A.draw,false"})
    void aSuspendFunctionTakesOnlyRulesThatHoldWhenItResumes(Rule.Use use, String written, boolean taken) {
        Rule rule = Rule.parse(use, written);
        WovenRule woven = new WovenRule(rule, null, WovenRule.ANYWHERE, null);
        woven.takeClass("A");

        assertThat(woven.take(new Declared("A", "draw", Modifier.PUBLIC, 2, true)))
                .isEqualTo(taken);
        assertThat(new RuleMessage(woven, null).text())
                .contains(taken ? "has not been called" : "is a suspend function");
    }

    @Test
    void kotlinsLambdasAreNotOfferedAsMethods() {
        Rule rule = Rule.parse(Rule.Use.NAME, "A.drw");
        WovenRule woven = new WovenRule(rule, null, WovenRule.ANYWHERE, null);
        woven.take(new Declared("A", "draw$kool_core", Modifier.PUBLIC, 0, false));
        woven.take(new Declared("A", "draw$lambda$0", Modifier.PRIVATE, 0, false));

        assertThat(woven.methods).containsExactly("draw");
    }

    static final class Plugin {}

    public static final class Stage {
        public final String name = "sky";

        public void use(Plugin plugin) {}
    }

    @Test
    void aFieldIsReadThoughAMethodOfItsClassNamesAClassThatIsMissing() throws ReflectiveOperationException {
        Object stage = new ByteBuddy()
                .redefine(Stage.class)
                .make()
                .load(ClassLoader.getPlatformClassLoader())
                .getLoaded()
                .getConstructor()
                .newInstance();
        assertThatThrownBy(stage.getClass()::getDeclaredMethods).isInstanceOf(NoClassDefFoundError.class);

        assertThat(new RuleValue(Rule.parse(Rule.Use.NAME, "A.draw:arg0.name"), null).read('L', stage, 0))
                .isEqualTo("sky");
    }

    @Test
    void textsWithEqualHashesKeepTheirOwnNames() {
        RuleName first = RuleName.NONE.child("Aa");

        assertThat(RuleName.NONE.child("BB").textAt(0)).isEqualTo("BB");
        assertThat(RuleName.NONE.child("Aa")).isSameAs(first);
    }

    @Test
    void everyEngineHasAFileThatParses() {
        for (Engine engine : Engine.values()) {
            assertThat(Rules.shippedFor(engine))
                    .isNotEmpty()
                    .allMatch(rule -> rule.type().replace('.', '/').startsWith(engine.classPrefix));
        }
    }

    @Test
    void deepNestingKeepsTheInnermostText() {
        RuleName name = RuleName.NONE;
        for (int level = 0; level < 100; level++) {
            name = name.child("level " + level);
        }
        assertThat(name.depth()).isEqualTo(RuleName.MAX_DEPTH);
        assertThat(name.textAt(0)).isEqualTo("level 0");
        assertThat(name.textAt(RuleName.MAX_DEPTH - 1)).isEqualTo("level 99");
    }

    @Test
    void namesThatKeepChangingAreForgotten() {
        RuleName first = RuleName.NONE.child("frame 0");
        assertThat(RuleName.NONE.child("frame 0")).isSameAs(first);
        for (int frame = 1; frame < 20_000; frame++) {
            RuleName.NONE.child("frame " + frame);
        }
        assertThat(RuleName.NONE.child("frame 0")).isNotSameAs(first);
    }

    @Test
    void aTagThatNoDrawHasTakenOutlivesAPassThatEndsLate() {
        ThreadRules.current().setTag("water");
        ThreadRules.endTagIfTaken();
        assertThat(ThreadRules.tag()).isEqualTo("water");
        ThreadRules.endTagIfTaken();
        assertThat(ThreadRules.tag()).isNull();
    }
}
