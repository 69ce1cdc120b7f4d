package io.gpupass.opengl.memory;

/**
 * Describes a texture in one {@code long}, which the table of live objects keeps for it. Zero is a new texture. As in
 * a driver, the levels are one chain whose sizes follow from level 0, and a cube map always has six faces.
 */
@SuppressWarnings("EnumOrdinal") // The numbers never leave this JVM.
final class Mipmaps {
    /** A texture whose levels no call can change any more. A buffer or a renderbuffer with storage counts as one. */
    static final long IMMUTABLE = -1;

    /** The largest width and height that fit. No driver allows more. */
    static final int MAX_SIZE = 1 << 15;

    private static final int MAX_DEPTH = 1 << 14;
    private static final int MAX_LEVEL = 15;

    // The layouts. The layers of an array do not shrink from level to level, and in a 1D array they are the height.
    static final int LAYERS = 0;
    static final int CUBE = 1;
    static final int VOLUME = 2;
    static final int ROWS = 3;

    private enum Field {
        // Level 0's sizes, each less one.
        WIDTH(0, 15),
        HEIGHT(15, 15),
        DEPTH(30, 14),
        FIRST_LEVEL(44, 4),
        LAST_LEVEL(48, 4),
        /** How far {@code GL_TEXTURE_MAX_LEVEL} lies below its default. */
        LEVELS_CUT(52, 4),
        /** Zero without any level, or else one more than the index of its {@link Texels}. */
        TEXELS(56, 5),
        LAYOUT(61, 2),
        /** {@code GL_GENERATE_MIPMAP} of old OpenGL. */
        AUTOMATIC(63, 1);

        private final int shift;
        private final long mask;

        Field(int shift, int bits) {
            this.shift = shift;
            mask = (1L << bits) - 1;
        }

        int of(long texture) {
            return (int) (texture >>> shift & mask);
        }

        long set(long texture, long value) {
            return (texture & ~(mask << shift)) | Math.min(value, mask) << shift;
        }
    }

    private Mipmaps() {}

    static boolean hasLevels(long texture) {
        return Field.TEXELS.of(texture) != 0;
    }

    static long withLayout(long texture, int layout) {
        return layout == LAYERS ? texture : Field.LAYOUT.set(texture, layout);
    }

    static long withMaxLevel(long texture, int level) {
        return level < 0 ? texture : Field.LEVELS_CUT.set(texture, Math.max(0, MAX_LEVEL - level));
    }

    static long withAutomaticLevels(long texture, boolean on) {
        return Field.AUTOMATIC.set(texture, on ? 1 : 0);
    }

    /** Defines one level, or with a size of zero releases it. A call that OpenGL must refuse changes nothing. */
    static long withLevel(long texture, int level, Texels texels, int width, int height, int depth) {
        if ((level | width | height | depth) < 0
                || level > MAX_LEVEL
                || Math.max(width, height) > MAX_SIZE
                || depth > MAX_DEPTH) {
            return texture;
        }
        int first = hasLevels(texture) ? Field.FIRST_LEVEL.of(texture) : level;
        int last = hasLevels(texture) ? Field.LAST_LEVEL.of(texture) : level;
        if (width == 0 || height == 0 || depth == 0) {
            return withRange(texture, level == first ? first + 1 : first, level == last ? last - 1 : last);
        }
        long changed = texture;
        if (level <= first) {
            int layout = Field.LAYOUT.of(texture);
            changed = Field.WIDTH.set(changed, (width << level) - 1);
            changed = Field.HEIGHT.set(changed, (layout == ROWS ? height : height << level) - 1);
            changed = Field.DEPTH.set(changed, (layout == VOLUME ? depth << level : depth) - 1);
            changed = Field.TEXELS.set(changed, texels.ordinal() + 1);
        }
        changed = withRange(changed, Math.min(first, level), Math.max(last, level));
        return Field.AUTOMATIC.of(texture) != 0 ? generated(changed) : changed;
    }

    /** Does what {@code glGenerateMipmap} does. */
    static long generated(long texture) {
        int last = Math.min(smallestLevel(texture), MAX_LEVEL - Field.LEVELS_CUT.of(texture));
        return Field.LAST_LEVEL.set(texture, Math.max(last, Field.LAST_LEVEL.of(texture)));
    }

    /** Returns the bytes of immutable storage, or zero if OpenGL must refuse it. */
    static long storageBytes(long texture, int levels, Texels texels, int width, int height, int depth) {
        long base = withLevel(Field.LAYOUT.set(0, Field.LAYOUT.of(texture)), 0, texels, width, height, depth);
        return levels > smallestLevel(base) + 1 ? 0 : bytes(withRange(base, 0, levels - 1));
    }

    static long bytes(long texture) {
        int layout = Field.LAYOUT.of(texture);
        int last = hasLevels(texture) ? Math.min(Field.LAST_LEVEL.of(texture), smallestLevel(texture)) : -1;
        long bytes = 0;
        for (int level = Field.FIRST_LEVEL.of(texture); level <= last; level++) {
            long width = size(texture, Field.WIDTH, level);
            long height = size(texture, Field.HEIGHT, layout == ROWS ? 0 : level);
            long depth = layout == CUBE ? 6 : size(texture, Field.DEPTH, layout == VOLUME ? level : 0);
            bytes += Texels.ALL[Field.TEXELS.of(texture) - 1].bytes(width, height) * depth;
        }
        return bytes;
    }

    private static long withRange(long texture, int first, int last) {
        return first > last
                ? Field.TEXELS.set(texture, 0)
                : Field.LAST_LEVEL.set(Field.FIRST_LEVEL.set(texture, first), last);
    }

    private static int size(long texture, Field dimension, int level) {
        return Math.max(1, (dimension.of(texture) + 1) >> level);
    }

    /** Returns the level that has one texel. */
    private static int smallestLevel(long texture) {
        int layout = Field.LAYOUT.of(texture);
        int height = layout == ROWS ? 1 : size(texture, Field.HEIGHT, 0);
        int depth = layout == VOLUME ? size(texture, Field.DEPTH, 0) : 1;
        return 31 - Integer.numberOfLeadingZeros(size(texture, Field.WIDTH, 0) | height | depth);
    }
}
