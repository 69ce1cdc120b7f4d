package io.gpupass.vulkan.lwjgl;

import org.jspecify.annotations.Nullable;
import org.lwjgl.vulkan.VK10;

/** The unit in which a format's data is laid out: one texel, or a block of a compressed format. */
record TexelBlock(int bytes, int width, int height) {
    /** Runs of {@code VkFormat}s with one size: the last of the run, then the bytes. Of depth and stencil it is the depth's. */
    private static final int[][] RUNS = {
        {1, 1}, {8, 2}, {15, 1}, {22, 2}, {36, 3}, {69, 4}, {76, 2}, {83, 4}, {90, 6}, {97, 8}, {100, 4}, {103, 8},
        {106, 12}, {109, 16}, {112, 8}, {115, 16}, {118, 24}, {121, 32}, {123, 4}, {124, 2}, {126, 4}, {127, 1},
        {128, 2}, {130, 4}, {134, 8}, {138, 16}, {140, 8}, {146, 16}, {150, 8}, {152, 16}, {154, 8}, {184, 16}
    };

    /** The sizes of ASTC's blocks. Each has two formats. */
    private static final int[] ASTC_WIDTHS = {4, 5, 5, 6, 6, 8, 8, 8, 10, 10, 10, 10, 12, 12};

    private static final int[] ASTC_HEIGHTS = {4, 4, 5, 5, 6, 5, 6, 8, 5, 6, 8, 10, 10, 12};

    static final TexelBlock STENCIL = new TexelBlock(1, 1, 1);

    private static final @Nullable TexelBlock[] BY_FORMAT = new TexelBlock[VK10.VK_FORMAT_ASTC_12x12_SRGB_BLOCK + 1];

    static {
        int format = 1;
        for (int[] run : RUNS) {
            for (; format <= run[0]; format++) {
                int astc = format - VK10.VK_FORMAT_ASTC_4x4_UNORM_BLOCK;
                int side = format < VK10.VK_FORMAT_BC1_RGB_UNORM_BLOCK ? 1 : 4;
                BY_FORMAT[format] = astc < 0
                        ? new TexelBlock(run[1], side, side)
                        : new TexelBlock(run[1], ASTC_WIDTHS[astc / 2], ASTC_HEIGHTS[astc / 2]);
            }
        }
    }

    /** Returns null for a format that Vulkan 1.0 lacks. */
    static @Nullable TexelBlock of(int format) {
        return format >= 0 && format < BY_FORMAT.length ? BY_FORMAT[format] : null;
    }

    long bytesOf(long texelsWide, long texelsHigh) {
        return (texelsWide + width - 1) / width * ((texelsHigh + height - 1) / height) * bytes;
    }
}
