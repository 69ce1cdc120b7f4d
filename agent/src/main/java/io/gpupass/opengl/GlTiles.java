package io.gpupass.opengl;

/**
 * Makes llvmpipe's timestamps mean what a GPU's do. It draws all work since the last flush tile by tile, and a
 * timestamp keeps the time at which the last tile reached it. So an end timestamp is right only if a flush comes next, and a begin timestamp is late by the time of all the other tiles. A flush after the begin would count the program's CPU
 * time up to the next flush as the pass's. With any other driver this class does nothing.
 */
final class GlTiles {
    private final GlState state;
    private final boolean tiled;
    private long lastFlushedTick;

    GlTiles(GlState state, String renderer, int validBits) {
        this.state = state;
        tiled = renderer.startsWith("llvmpipe") && validBits == Long.SIZE;
    }

    /** Flushes, so that llvmpipe starts to draw, and returns the tick of the flush. With other drivers it returns zero. */
    long flush() {
        return tiled ? state.driver.flushAtTick() : 0;
    }

    /** Moves each timestamp that no flush followed back to when the tiles with its work were begun. */
    void correct(long[] ticks, long[] flushTicks, int count) {
        for (int i = 0, unflushed = 0; tiled && i < count; i++) {
            if (flushTicks[i] != 0) {
                for (; unflushed < i; unflushed++) {
                    ticks[unflushed] = Math.min(ticks[unflushed], Math.max(flushTicks[i], lastFlushedTick + 1));
                }
                unflushed++;
                lastFlushedTick = ticks[i];
            }
        }
    }
}
