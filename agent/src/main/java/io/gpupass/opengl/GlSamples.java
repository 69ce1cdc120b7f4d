package io.gpupass.opengl;

import io.gpupass.draws.DrawCursor;
import io.gpupass.stream.RawPasses;
import org.jspecify.annotations.Nullable;

/**
 * Writes the timestamps of {@code draws=on}. A draw comes here without the lock, and before its context is confirmed.
 */
final class GlSamples implements DrawCursor.Wing {
    private static final int NO_STAMP = -1;

    private final GlQueue queue;

    GlSamples(GlQueue queue) {
        this.queue = queue;
    }

    @Override
    public boolean hasTwoStamps() {
        synchronized (queue.context) {
            GlBatch batch = stampable();
            return batch != null && batch.stamps.count() + 2 <= GlPasses.MAX_OPTIONAL_STAMPS;
        }
    }

    @Override
    public int stamp() {
        synchronized (queue.context) {
            GlBatch batch = stampable();
            return batch == null ? NO_STAMP : batch.stamps.end();
        }
    }

    @Override
    public String pipeline() {
        return queue.state.pipelineName();
    }

    @Override
    public void sample(int beginStamp, int endStamp, int node, long turn, long counts, long sizes) {
        synchronized (queue.context) {
            GlBatch batch = queue.passes.batch;
            if (batch != null && beginStamp != NO_STAMP && endStamp != NO_STAMP) {
                RawPasses raw = batch.submit.results();
                raw.setTicks(raw.addDraw(node, turn, counts, sizes), beginStamp, endStamp);
            }
        }
    }

    private @Nullable GlBatch stampable() {
        return queue.state.mayQuery() && queue.context.isCurrent() ? queue.passes.batch : null;
    }
}
