package io.gpupass.stacks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StacksTest {
    private static StackTraceElement[] stack(String... classes) {
        return Stream.of(classes)
                .map(type -> new StackTraceElement(type, "run", "A.java", 7))
                .toArray(StackTraceElement[]::new);
    }

    private static List<String> own(String... classes) {
        return new OwnCode(List.of("game.gl."), List.of("com.jme3."))
                .of(stack(classes)).stream().map(JavaFrame::className).toList();
    }

    @Test
    void ownCodeIsAllButTheLibrariesTheEngineAndWhatIsSkipped() {
        assertThat(own(
                        "com.sun.imageio.Png",
                        "javax.imageio.ImageIO",
                        "org.lwjgl.stb.STBImage",
                        "com.jme3.Loader",
                        "game.gl.Textures",
                        "game.Level",
                        "org.lwjgl.demo.Main",
                        "org.codehaus.mojo.exec.ExecJavaMojo",
                        "java.lang.Thread"))
                .containsExactly("game.Level", "org.lwjgl.demo.Main");
    }

    @Test
    void whereThatLeavesNothingTheEngineCounts() {
        assertThat(own("org.lwjgl.opengl.GL11", "com.jme3.Renderer", "game.gl.Loop", "java.lang.Thread"))
                .containsExactly("com.jme3.Renderer");
    }

    @Test
    void linesTellStacksApartOnlyWhereTheyAreAskedFor() {
        JavaStack first = Stacks.walk();
        JavaStack second = Stacks.walk();
        assertThat(first.key(true)).isNotEqualTo(second.key(true));
        assertThat(first.key(false)).isEqualTo(second.key(false));
    }

    @Test
    void fortyThousandStacksAreHeldAndShareTheirFrames() {
        List<JavaStack> stacks = IntStream.range(0, 40_000)
                .mapToObj(i -> Stacks.of(stack("game.Asset" + i, "game.Main")))
                .toList();
        assertThat(Stacks.of(stack("java.io.File", "game.Asset0", "game.Main"))).isSameAs(stacks.get(0));
        assertThat(stacks.get(39_999).frames().get(1))
                .isSameAs(stacks.get(0).frames().get(1));
    }

    @Test
    void samplingOneStackForAQuarterOfAnHourDoesNotEmptyTheTable() {
        StackTraceElement[] sampled = stack("game.Idle");
        JavaStack first = Stacks.of(sampled);
        for (int i = 0; i < 300_000; i++) {
            Stacks.of(sampled);
        }
        assertThat(Stacks.of(sampled)).isSameAs(first);
    }

    @Test
    void aSharedHelperIsPassedOver() {
        JavaStack hud = Stacks.of(stack("game.Helper", "game.Hud", "game.Main"));
        JavaStack sky = Stacks.of(stack("game.Helper", "game.Sky", "game.Main"));
        JavaStack map = Stacks.of(stack("game.Map", "game.Main"));
        SiteDepths depths = new SiteDepths(List.of(hud, sky, map));
        assertThat(Stream.of(hud, sky, map).map(depths::depth)).containsExactly(1, 1, 0);
    }
}
