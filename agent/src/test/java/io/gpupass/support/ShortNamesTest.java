package io.gpupass.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ShortNamesTest {
    private static List<String> shorten(int maxChars, String... names) {
        Map<String, String> texts = ShortNames.of(List.of(names), maxChars);
        return List.of(names).stream().map(texts::get).toList();
    }

    @Test
    void aPathLosesWhatItSharesAndAShortNameStaysWhole() {
        assertThat(shorten(
                        20,
                        "DeferredRenderer/MainView/Shadows/Cascade0",
                        "DeferredRenderer/MainView/Shadows/Cascade1",
                        "DeferredRenderer/MainView/Bloom/Down/Mip0",
                        "DeferredRenderer/MainView/Bloom/Up/Mip0",
                        "MainView/ui"))
                .containsExactly(
                        "…Shadows/Cascade0", "…Shadows/Cascade1", "…Bloom/Down/Mip0", "…Bloom/Up/Mip0", "MainView/ui");
    }

    @Test
    void theDifferenceStaysWhereverItStands() {
        assertThat(shorten(18, "Left/DeferredRenderer/Opaque/Depth", "Right/DeferredRenderer/Opaque/Depth"))
                .containsExactly("Left/…Opaque/Depth", "Right/…Depth");
        assertThat(shorten(
                        28,
                        "OffscreenPass2dVk.beginRenderPass 1024x1024",
                        "OffscreenPass2dVk.beginRenderPass 800x600",
                        "ScreenPassVk.beginRenderPass"))
                .containsExactly(
                        "…beginRenderPass 1024x1024", "…beginRenderPass 800x600", "ScreenPassVk.beginRenderPass");
    }

    @Test
    void oneLongWordLosesItsSharedHumps() {
        assertThat(shorten(16, "cascadedShadowMapNearDepthPass", "cascadedShadowMapFarDepthPass"))
                .containsExactly("…NearDepthPass", "…MapFarDepthPass");
    }

    @Test
    void noTwoNamesGetOneText() {
        Random random = new Random(1);
        List<String> pieces = List.of("Main/", "View/", "a.", "Pass", " ", "#1", "/", "影", "\ud83d\ude00");
        for (int round = 0; round < 200; round++) {
            List<String> names = new ArrayList<>();
            for (int i = 0; i < 20; i++) {
                names.add(String.join(
                        "",
                        random.ints(random.nextInt(8), 0, pieces.size())
                                .mapToObj(pieces::get)
                                .toList()));
            }
            Map<String, String> texts = ShortNames.of(names, 1 + random.nextInt(16));
            assertThat(texts.keySet()).hasSameElementsAs(names);
            assertThat(texts.values()).doesNotHaveDuplicates();
        }
    }
}
