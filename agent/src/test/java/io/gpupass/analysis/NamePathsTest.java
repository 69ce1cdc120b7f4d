package io.gpupass.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class NamePathsTest {
    @Test
    void aNameIsCutOnlyWhereItSharesAPathOrALongCallSite() {
        List<String> names = List.of(
                "frame/shadow/0",
                "frame/shadow/1",
                "frame/post/blur",
                "</script>",
                "bloom 1",
                "bloom 2",
                "OffscreenPass.beginRenderPass 64x64",
                "OffscreenPass.beginRenderPass 64x64 #2");

        assertThat(names)
                .map(new NamePaths(names)::split)
                .map(pieces -> String.join("|", pieces))
                .containsExactly(
                        "frame/|shadow/|0",
                        "frame/|shadow/|1",
                        "frame/|post/blur",
                        "</script>",
                        "bloom 1",
                        "bloom 2",
                        "OffscreenPass.beginRenderPass |64x64",
                        "OffscreenPass.beginRenderPass |64x64 #2");
    }
}
