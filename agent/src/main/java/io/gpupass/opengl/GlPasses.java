package io.gpupass.opengl;

import io.gpupass.draws.DrawCursor;
import io.gpupass.draws.DrawSampler;
import io.gpupass.frames.DeviceHealth;
import io.gpupass.model.PassKind;
import io.gpupass.naming.labels.Label;
import io.gpupass.naming.labels.LabelPath;
import io.gpupass.naming.rules.ThreadRules;
import io.gpupass.naming.sites.Site;
import io.gpupass.naming.sites.Target;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a context's calls into passes. OpenGL has no call that begins one, so a pass begins with the first work that the
 * open pass cannot take. Where no query may be made, an end is put off until the next work.
 */
final class GlPasses {
    /** A batch with this many timestamps gets no more for flushes or for samples of draws. */
    static final int MAX_OPTIONAL_STAMPS = 4_096;

    private final GlState state;
    private final GlQueries queries;
    private final GlBatches batches;
    private final GlNaming naming;
    private final DeviceHealth health;
    private final GlParts parts;
    private final @Nullable DrawSampler sampler;
    private final @Nullable DrawCursor cursor;

    /** True while further draws belong to the open pass and part, and need no other check. Another thread may clear it. */
    private volatile boolean streaming;

    /** The kind of the open pass, or null if none is open. */
    private @Nullable PassKind kind;

    /** The open pass and its batch. They are null if it is not timed. */
    private @Nullable TimedWork pass;

    private @Nullable GlBatch batch;

    /** What names the open compute pass if it is not timed, so that the passes after it are still counted. */
    private final TimedWork untimed = new TimedWork();

    private int depthAtBegin;

    /** True if the open pass is over, but no timestamp could be written for its end yet. */
    private boolean mustEnd;

    private boolean frameMustEnd;

    /** True if a reset, a measurement or a frame end has come since the open batch began. */
    private boolean batchMustEnd;

    GlPasses(
            GlContext context,
            GlState state,
            GlQueries queries,
            GlBatches batches,
            GlNaming naming,
            DeviceHealth health,
            @Nullable DrawSampler draws) {
        this.state = state;
        this.queries = queries;
        this.batches = batches;
        this.naming = naming;
        this.health = health;
        parts = new GlParts(batches);
        sampler = draws;
        cursor = draws == null ? null : new DrawCursor(draws, new GlSamples(context, state, this));
    }

    @Nullable
    DrawSampler sampler() {
        return sampler;
    }

    /** Returns the batch of the open pass, or null unless one is open and timed. */
    @Nullable
    GlBatch batch() {
        return batch;
    }

    boolean isOpen() {
        return kind != null;
    }

    boolean continuesPass() {
        boolean continues = streaming;
        if (continues) {
            sample();
        }
        return continues;
    }

    /** The host is about to draw or clear, or to run a display list, which may do either. */
    void draw(GlCall call) {
        if (!state.mayQuery()) {
            return;
        }
        if (kind != PassKind.RENDER || mustEnd) {
            begin(PassKind.RENDER);
        }
        boolean clears = call == GlCall.CLEAR || call == GlCall.CLEAR_NAMED;
        boolean sampled = call == GlCall.DRAW || call == GlCall.BEGIN;
        if (batch != null) {
            if (!sampled) {
                pauseSamples();
            }
            if (!clears && pass != null && pass.target != null) {
                // A clear ignores the viewport, which may therefore still be that of the pass before.
                pass.target.learnSize(state.width, state.height);
            }
            parts.work(batch, !clears);
        }
        work(sampled);
        streaming = !clears;
    }

    /** Dispatches under one name are one pass. */
    void dispatch(long workgroups) {
        if (!state.mayQuery()) {
            return;
        }
        begin(PassKind.COMPUTE);
        if (pass != null) {
            pass.amount += workgroups;
        }
        work(true);
    }

    /** Returns true if a pass was begun. The caller ends it after the call, since a read-back leaves the GPU idle. */
    boolean transfer() {
        if (state.mayQuery()) {
            begin(PassKind.TRANSFER);
            work(false);
        }
        return state.mayQuery();
    }

    void groupPushed(Label label) {
        if (kind == PassKind.RENDER && state.depth == depthAtBegin + 1) {
            parts.enter(label);
            streaming = false;
        } else if (kind == PassKind.COMPUTE) {
            end();
        }
    }

    void groupPopped() {
        if (state.depth < depthAtBegin) {
            end();
        } else if (state.depth == depthAtBegin && batch != null && state.mayQuery()) {
            pauseSamples();
            parts.leave(batch);
            streaming = false;
        }
    }

    /** The GPU may now become idle. If the pass gets no more work, it ends here and not after that idle time. */
    void beforeFlush() {
        if (batch != null && state.mayQuery() && batch.stampCount() < MAX_OPTIONAL_STAMPS) {
            pauseSamples();
            batch.stampEnd();
            streaming = false;
        }
    }

    /** The GPU will become idle. Dispatches that follow are a new pass, which keeps the host's time between them out. */
    void beforeWait() {
        if (kind == PassKind.COMPUTE) {
            end();
        } else {
            beforeFlush();
        }
    }

    /** The list may hold a statistics query of the host's, and ours could not be ended while it is compiled. */
    void beforeList() {
        pauseSamples();
        if (pass != null && pass.counted) {
            health.say(GlCause.LIST_STATISTICS);
            stopCounting();
        }
    }

    void stopCounting() {
        queries.endCounting();
        if (pass != null) {
            pass.counted = false;
        }
    }

    void end() {
        streaming = false;
        mustEnd = kind != null && !state.mayQuery();
        if (mustEnd) {
            return;
        }
        if (pass != null && batch != null) {
            pauseSamples();
            queries.endCounting();
            pass.end = batch.stampEnd();
            if (pass.kind == PassKind.RENDER && pass.path != null) {
                Label only = parts.end(pass.end);
                pass.path = only == null ? pass.path : state.labels.child(pass.path, only);
            }
        }
        if (kind != null) {
            ThreadRules.endTagIfTaken();
        }
        kind = null;
        pass = null;
        batch = null;
    }

    /** Ends the open pass and seals its batch. */
    void submit() {
        end();
        if (mustEnd) {
            forget();
            batches.abandonOpen(GlCause.NO_STAMP);
        }
        batches.seal();

        batchMustEnd = false;
        if (frameMustEnd) {
            nextFrame();
        }
    }

    /** The program has ended a frame. Unless the context is {@code current}, the next work does the rest. */
    void endFrame(boolean current) {
        frameMustEnd = true;
        cut(current);
    }

    /** Keeps later work out of the open batch. Unless the context is {@code current}, the next work seals it. */
    void cut(boolean current) {
        batchMustEnd = true;
        mustEnd = true;
        streaming = false;
        if (current) {
            submit();
        }
    }

    void nextFrame() {
        frameMustEnd = false;
        naming.nextFrame();
        if (sampler != null && cursor != null) {
            sampler.frameEnded();
            cursor.begin(false);
        }
    }

    /** Leaves the open pass untimed, without a call to the driver. */
    void forget() {
        streaming = false;
        pass = null;
        batch = null;
    }

    private void begin(PassKind newKind) {
        if (batchMustEnd) {
            submit();
            batches.harvest();
        }
        LabelPath path = state.path();
        Target target = state.target(newKind);
        boolean follows = newKind == PassKind.COMPUTE && kind == newKind && !mustEnd;
        TimedWork open = pass != null ? pass : untimed;
        Site site = newKind == PassKind.COMPUTE ? naming.finder.find(target, path) : null;
        if (follows && open.path == path && (!path.isEmpty() || target.sharesName(site, open.target, open.site))) {
            return;
        }
        end();
        kind = newKind;
        depthAtBegin = state.depth;

        parts.clear();
        batch = batches.admit(newKind);
        if (batch != null) {

            pass = batch.add(TimedWork.Role.PASS, newKind, batch.stampBegin());
            if (newKind != PassKind.RENDER) {
                // A software renderer runs this work at once, so its begin timestamp must be taken now too.
                batch.flushTiles();
            }
            pass.path = path;
            pass.target = target;
            pass.site = newKind == PassKind.COMPUTE ? site : naming.finder.find(target, path);

            pass.hasCounters = newKind.isCountable() && queries.beginCounting(pass.counters);
            pass.counted = pass.hasCounters;
        } else if (newKind == PassKind.COMPUTE) {
            untimed.path = path;
            untimed.target = target;
            untimed.site = site;
        }
    }

    private void work(boolean sampled) {
        if (sampled) {
            sample();
        }
        if (batch != null) {
            batch.noteWork();
        }
    }

    private void sample() {
        if (cursor != null && batch != null) {
            cursor.draw();
        } else if (cursor != null) {
            // A draw that is not timed uses up its tag too, or the next pass would get it.
            ThreadRules.tag();
        }
    }

    private void pauseSamples() {
        if (cursor != null) {
            cursor.pause();
        }
    }
}
