package io.gpupass.timing.stats;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.model.DeviceInfo;
import io.gpupass.model.PassKind;
import io.gpupass.model.Report;
import io.gpupass.timing.FakeNames;
import io.gpupass.timing.FrameReader;
import io.gpupass.timing.Raw;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class AsideSumsTest {
    private static final long MS = 1_000_000;

    @Test
    void everyPassIsListedByItsTextOrCountedAsUntimed() {
        Raw raw = Raw.read(1)
                .pass(0, PassKind.BUILD, MS, 3 * MS)
                .pass(1, PassKind.BUILD, 3 * MS, 4 * MS)
                .pass(2, PassKind.TRANSFER, 4 * MS, 5 * MS)
                .pass(2, PassKind.TRANSFER, 0, 0);
        raw.submit.droppedPasses = 2;
        AsideSums sums = new AsideSums();
        AsideShare.of(raw.submit, new FrameReader(new DeviceInfo("gpu", "", 1, false), loss -> {}).read(raw.asFrame()))
                .forEach(sums::add);

        Apart apart = sums.listWith(
                Report.empty("gpu", "vulkan", 1),
                Set.of(),
                new FakeNames().name(0, "blas").name(1, "blas"));

        assertThat(apart.listings(Double::toString, 1)).singleElement().satisfies(listing -> {
            assertThat(listing.heading()).endsWith(": 6, of which 3 were not timed.");
            assertThat(listing.rows())
                    .containsExactly(List.of("3.0", "2", "build", "blas"), List.of("1.0", "1", "-", Report.OTHER));
        });
    }
}
