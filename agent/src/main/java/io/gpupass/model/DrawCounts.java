package io.gpupass.model;

/**
 * What some draws were like, as sums over them. Dispatches count as draws. A sum of sizes is not a number if one of the
 * sizes is unknown, as that of an indirect draw is.
 *
 * @param vertices those of all instances
 * @param triangles known only in OpenGL, where a draw says what its vertices form
 * @param afterTexture the draws before which other textures or descriptor sets were bound
 * @param afterPipeline the draws before which another program or pipeline was bound
 * @param joined the draws that were too short to be timed alone, and whose time therefore went to a node above theirs
 */
public record DrawCounts(
        double draws, double vertices, double triangles, double afterTexture, double afterPipeline, double joined) {
    public static final DrawCounts NONE = new DrawCounts(0, 0, 0, 0, 0, 0);

    /** A sample's three counts share one word, in which each has this many bits. */
    private static final int BITS = 21;

    private static final long MAX_COUNT = (1 << BITS) - 1;

    /** Packs the counts of one sample, for threads that must not allocate. */
    public static long packCounts(long draws, long afterTexture, long afterPipeline) {
        return Math.min(draws, MAX_COUNT) << (2 * BITS)
                | Math.min(afterTexture, MAX_COUNT) << BITS
                | Math.min(afterPipeline, MAX_COUNT);
    }

    /** Packs the sizes of one sample as two {@code float} values. */
    public static long packSizes(double vertices, double triangles) {
        return (long) Float.floatToRawIntBits((float) vertices) << Integer.SIZE
                | Integer.toUnsignedLong(Float.floatToRawIntBits((float) triangles));
    }

    public static DrawCounts unpack(long counts, long sizes) {
        return new DrawCounts(
                (double) (counts >>> (2 * BITS)),
                Float.intBitsToFloat((int) (sizes >>> Integer.SIZE)),
                Float.intBitsToFloat((int) sizes),
                (double) (counts >>> BITS & MAX_COUNT),
                (double) (counts & MAX_COUNT),
                0);
    }

    public DrawCounts plus(DrawCounts other) {
        return new DrawCounts(
                draws + other.draws,
                vertices + other.vertices,
                triangles + other.triangles,
                afterTexture + other.afterTexture,
                afterPipeline + other.afterPipeline,
                joined + other.joined);
    }

    public DrawCounts times(double factor) {
        return factor == 0
                ? NONE
                : new DrawCounts(
                        factor * draws,
                        factor * vertices,
                        factor * triangles,
                        factor * afterTexture,
                        factor * afterPipeline,
                        factor * joined);
    }

    public DrawCounts allJoined() {
        return new DrawCounts(draws, vertices, triangles, afterTexture, afterPipeline, draws);
    }
}
