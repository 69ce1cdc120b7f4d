package io.gpupass.stacks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JavaFrameTest {
    private static final class Nested {
        static final String IN_CLASS_INITIALIZER = title();

        final String inConstructor = title();
        final Supplier<String> fieldLambda = () -> title();
    }

    /** Of the caller's frame. */
    private static String title() {
        StackTraceElement caller = new Throwable().getStackTrace()[1];
        return new JavaFrame(caller.getClassName(), caller.getMethodName(), "JavaFrameTest.java", 1).title();
    }

    @Test
    void javacFrames() {
        class Local {
            String draw() {
                return title();
            }
        }
        Supplier<Supplier<String>> lambdas = () -> () -> title();
        Object anonymous = new Object() {
            @Override
            public String toString() {
                return title();
            }
        };

        assertThat(lambdas.get().get()).isEqualTo("JavaFrameTest.javacFrames");
        assertThat(new Local().draw()).isEqualTo("Local.draw");
        assertThat(anonymous.toString()).isEqualTo("JavaFrameTest.toString");
        assertThat(Nested.IN_CLASS_INITIALIZER).isEqualTo("Nested.static");
        assertThat(new Nested().inConstructor).isEqualTo("Nested.new");
        assertThat(new Nested().fieldLambda.get()).isEqualTo("Nested.new");
    }

    /** As Kotlin 2.2 compiles them. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            BloomKt,                        blur,                  Bloom.blur
            Renderer,                       _init_$lambda$0,       Renderer.new
            Renderer,                       sky_delegate$lambda$0, Renderer.sky
            Renderer,                       shadow$lambda$0$0,     Renderer.shadow
            Renderer$glow$$inlined$later$1, run,                   Renderer.glow
            Renderer,                       ui$my_game,            Renderer.ui
            Renderer,                       sized-qVty60w,         Renderer.sized
            Renderer$anon$1,                run,                   Renderer.anon
            Renderer$Companion,             clear,                 Renderer.clear
            Renderer$Tiles,                 cull,                  Tiles.cull
            Renderer,                       load$suspendImpl,      Renderer.load
            Renderer$stream$1,              invokeSuspend,         Renderer.stream
            """)
    void kotlinFrames(String type, String method, String title) {
        assertThat(new JavaFrame("game." + type, method, "Bloom.kt", 1).title()).isEqualTo(title);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            game.Sky$$EnhancerByGuice$$4f3a9c, draw,          Sky.draw
            game.Sky$ByteBuddy$Xq3bT9,         draw,          Sky.draw
            game.Sky/0x0000000800c03000,       draw,          Sky.draw
            game.Sky,                          lambda$null$3, Sky.lambda
            fxy$a,                             b,             fxy.b
            $,                                 $,             $.$
            """)
    void generatedNamesLoseWhatChangesFromRunToRun(String type, String method, String title) {
        assertThat(new JavaFrame(type, method, "", -1).title()).isEqualTo(title);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            handler$zbd000$iris$renderShadows,            iris$renderShadows,          iris$renderShadows
            wrapOperation$bkp01a$ae2$draw,                ae2$draw,                    ae2$draw
            redirect$zza000$fabric-rendering-v1$sky,      fabric-rendering-v1$sky,     fabric-rendering-v1$sky
            handler$zza000$renderShadows,                 renderShadows,               renderShadows
            md3f09c1$iris$lambda$iris$render$0$1a,        iris$lambda$iris$render$0,   iris$render
            handler$zza000$3d-clouds$sky,                 3d-clouds$sky,               3d-clouds$sky
            iris$facade,                                  iris$facade,                 iris$facade
            lambda$draw$4f3a9c1e$1,                       lambda$draw$4f3a9c1e$1,      draw
            lambda$abc123$0,                              lambda$abc123$0,             abc123
            """)
    void aModsMethodKeepsTheModAndLosesMixinsNumbers(String woven, String method, String title) {
        JavaFrame frame = JavaFrame.of(new StackTraceElement("game.Level", woven, "Level.java", 1));

        assertThat(frame.method()).isEqualTo(method);
        assertThat(frame.title()).isEqualTo("Level." + title);
    }

    @ParameterizedTest
    @CsvSource({"access$secret, true", "sized-qVty60w$default, true", "access, false", "lambda$draw$0, false"})
    void bridgesAreKnown(String method, boolean bridge) {
        assertThat(new JavaFrame("game.Renderer", method, "Bloom.kt", 1).isBridge())
                .isEqualTo(bridge);
    }

    @Test
    void aLocationReadsAsInAStackTrace() {
        assertThat(new JavaFrame("game.Sky", "draw", "Sky.java", 7).location()).isEqualTo("game.Sky.draw(Sky.java:7)");
        assertThat(new JavaFrame("game.Sky", "draw", "", -1).location()).isEqualTo("game.Sky.draw(Unknown Source)");
    }
}
