package io.gpupass.opengl.memory;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MipmapsTest {
    private static final long SMALL = Mipmaps.withLevel(0, 0, Texels.BYTES_4, 4, 4, 1);

    @Test
    void theLargestTextureFits() {
        long texture = Mipmaps.withLevel(0, 0, Texels.BYTES_16, 32_768, 32_768, 2_048);
        assertThat(Mipmaps.bytes(texture)).isEqualTo(1L << 45);
        assertThat(Mipmaps.bytes(Mipmaps.generated(texture))).isEqualTo(((1L << 32) - 1) / 3 * 16 * 2_048);
    }

    @Test
    void aCallThatOpenGlMustRefuseChangesNothing() {
        assertThat(Mipmaps.withLevel(SMALL, -1, Texels.BYTES_4, 8, 8, 1)).isEqualTo(SMALL);
        assertThat(Mipmaps.withLevel(SMALL, 16, Texels.BYTES_4, 8, 8, 1)).isEqualTo(SMALL);
        assertThat(Mipmaps.withLevel(SMALL, 0, Texels.BYTES_4, -8, 8, 1)).isEqualTo(SMALL);
        assertThat(Mipmaps.withLevel(SMALL, 0, Texels.BYTES_4, 1 << 20, 8, 1)).isEqualTo(SMALL);
        assertThat(Mipmaps.storageBytes(0, 4, Texels.BYTES_4, 4, 4, 1))
                .as("a level too many")
                .isZero();
        assertThat(Mipmaps.storageBytes(0, 0, Texels.BYTES_4, 4, 4, 1))
                .as("no level")
                .isZero();
        assertThat(Mipmaps.bytes(Mipmaps.generated(0))).as("no level 0").isZero();
    }

    @Test
    void aLevelOfSizeZeroIsReleased() {
        long streamed = Mipmaps.withLevel(Mipmaps.generated(SMALL), 0, Texels.BYTES_4, 0, 0, 1);
        assertThat(Mipmaps.bytes(streamed)).isEqualTo((4 + 1) * 4);
        assertThat(Mipmaps.bytes(Mipmaps.withLevel(SMALL, 0, Texels.BYTES_4, 0, 0, 1)))
                .isZero();
    }
}
