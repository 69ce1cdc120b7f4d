package io.gpupass.opengl;

import io.gpupass.draws.DrawCursor;
import io.gpupass.model.PassKind;
import org.jspecify.annotations.Nullable;

/**
 * Writes the timestamps of {@code draws=on}. A draw comes here without the lock, and before its context is confirmed.
 */
final class GlSamples implements DrawCursor.Wing {
    private static final int NO_STAMP = -1;

    private final GlContext context;
    private final GlState state;
    private final GlPasses passes;

    GlSamples(GlContext context, GlState state, GlPasses passes) {
        this.context = context;
        this.state = state;
        this.passes = passes;
    }

    @Override
    public boolean hasTwoStamps() {
        synchronized (context) {
            GlBatch batch = stampable();
            return batch != null && batch.stamps.count() + 2 <= GlPasses.MAX_OPTIONAL_STAMPS;
        }
    }

    @Override
    public int stamp() {
        synchronized (context) {
            GlBatch batch = stampable();
            return batch == null ? NO_STAMP : batch.stamps.end();
        }
    }

    @Override
    public String pipeline() {
        return state.pipelineName();
    }

    @Override
    public void sample(int beginStamp, int endStamp, int node, long turn, long counts, long sizes) {
        synchronized (context) {
            GlBatch batch = passes.batch();
            if (batch != null && beginStamp != NO_STAMP && endStamp != NO_STAMP) {
                TimedWork sample = batch.add(TimedWork.Role.SAMPLE, PassKind.RENDER, beginStamp);
                sample.end = endStamp;
                sample.id = node;
                sample.amount = turn;
                sample.counts = counts;
                sample.sizes = sizes;
            }
        }
    }

    private @Nullable GlBatch stampable() {
        return state.mayQuery() && context.isCurrent() ? passes.batch() : null;
    }
}
