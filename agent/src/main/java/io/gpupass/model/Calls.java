package io.gpupass.model;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * The host's calls in one frame or in several. The MXBean maps this record item by item.
 *
 * @param frames the frames in which calls were counted; 0 without the agent's option {@code cpu}, {@code stats} or {@code draws}
 * @param draws calls that draw; an instanced, indirect or multiple draw is one
 * @param dispatches calls that dispatch compute work or rays
 * @param pipelines binds of pipelines or shader objects in Vulkan, and of programs in OpenGL
 * @param textures binds of descriptor sets in Vulkan, and of textures in OpenGL
 * @param uploads calls that give data to a buffer or an image
 * @param uploadedBytes the size of that data
 * @param readbacks calls that bring pixels or a buffer's contents back to the host
 */
public record Calls(
        long frames,
        long draws,
        long dispatches,
        long pipelines,
        long textures,
        long uploads,
        long uploadedBytes,
        long readbacks) {

    public static final Calls NONE = new Calls(0, 0, 0, 0, 0, 0, 0, 0);

    private static final double BYTES_PER_MB = 1e6;

    public boolean wereCounted() {
        return frames > 0;
    }

    /** Returns the means for one frame, as the log and {@code summary} print them. The calls must have been counted. */
    public String meansAsText() {
        return "draws=" + mean(draws) + " dispatches=" + mean(dispatches) + " pipelines=" + mean(pipelines)
                + " textures=" + mean(textures) + " uploads=" + mean(uploads) + " uploaded="
                + rounded((double) uploadedBytes / (double) frames / BYTES_PER_MB, 2)
                        .toPlainString() + "MB readbacks=" + mean(readbacks);
    }

    private String mean(long total) {
        return rounded((double) total / (double) frames, 1).stripTrailingZeros().toPlainString();
    }

    /** A small value gets more decimals, so that a call in one frame of sixty does not read as none. */
    private static BigDecimal rounded(double value, int decimals) {
        BigDecimal exact = BigDecimal.valueOf(value);
        return value > 0 && value < 0.1
                ? exact.round(new MathContext(2))
                : exact.setScale(decimals, RoundingMode.HALF_UP);
    }

    public Calls plus(Calls other) {
        return other.wereCounted()
                ? new Calls(
                        frames + other.frames,
                        draws + other.draws,
                        dispatches + other.dispatches,
                        pipelines + other.pipelines,
                        textures + other.textures,
                        uploads + other.uploads,
                        uploadedBytes + other.uploadedBytes,
                        readbacks + other.readbacks)
                : this;
    }
}
