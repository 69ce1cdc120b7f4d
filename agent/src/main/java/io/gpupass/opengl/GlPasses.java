package io.gpupass.opengl;

import io.gpupass.draws.DrawCursor;
import io.gpupass.model.PassKind;
import io.gpupass.naming.labels.Label;
import io.gpupass.naming.labels.LabelPath;
import io.gpupass.naming.rules.ThreadRules;
import io.gpupass.naming.sites.Site;
import io.gpupass.naming.sites.Target;
import io.gpupass.stacks.JavaStack;
import io.gpupass.stacks.Stacks;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a context's calls into passes. OpenGL has no call that begins one, so a pass begins with the first work that the
 * open pass cannot take. Where no query may be made, an end is put off until the next work.
 */
final class GlPasses {
    /** A batch with this many timestamps gets no more for pieces or for samples of draws. */
    static final int MAX_OPTIONAL_STAMPS = 4_096;

    private final GlState state;
    private final GlQueries queries;
    private final GlBatches batches;
    private final GlDevice device;
    private final GlParts parts;
    private final @Nullable DrawCursor cursor;

    /** True while further draws belong to the open pass, part and piece. Another thread may clear it. */
    private volatile boolean streaming;

    /** True if a reset, a measurement or a frame end has come since the open batch began. Any thread may set it. */
    private volatile boolean batchMustEnd;

    /** The kind of the open pass, or null if none is open. */
    private @Nullable PassKind kind;

    /** The open pass, its batch and its index there. They are null if it is not timed. */
    private @Nullable TimedWork pass;

    private @Nullable GlBatch batch;
    private int passIndex;

    /** What names the open compute pass if it is not timed, so that the passes after it are still counted. */
    private final TimedWork untimed = new TimedWork();

    /** The stack that began the latest pass, if it was walked. */
    private @Nullable JavaStack latestStack;

    private int depthAtBegin;
    private boolean mustEnd;
    private long sampledSerial;

    GlPasses(GlContext context, GlState state, GlQueries queries, GlBatches batches, GlDevice device) {
        this.state = state;
        this.queries = queries;
        this.batches = batches;
        this.device = device;
        parts = new GlParts(batches, state.naming.labels);
        cursor = device.sampler == null
                ? null
                : new DrawCursor(device.sampler, new GlSamples(context, state, this), state.samples);
    }

    /** Returns the batch of the open pass, or null unless one is open and timed. */
    @Nullable
    GlBatch batch() {
        return batch;
    }

    /** True if work has followed the last timestamp. */
    boolean isInPiece() {
        GlBatch timed = batch;
        return timed != null && timed.stamps.isInPiece();
    }

    boolean continuesPass() {
        boolean continues = streaming;
        if (continues && cursor != null) {
            // A sample's timestamp ends the piece, so this draw may begin another.
            work(true, GlStamps.Stretch.WORK);
        }
        return continues;
    }

    /** The host is about to draw or clear, or to run a display list, which may do either. Returns true at a new piece. */
    boolean draw(GlCall call) {
        if (!state.mayQuery()) {
            return false;
        }
        boolean clears = call == GlCall.CLEAR || call == GlCall.CLEAR_NAMED;
        boolean sampled = call == GlCall.DRAW || call == GlCall.BEGIN;
        if (kind != PassKind.RENDER || mustEnd || batchMustEnd) {
            begin(PassKind.RENDER, clears);
        }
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
        boolean newPiece = !isInPiece();
        work(sampled, GlStamps.Stretch.WORK);
        streaming = !clears;
        return newPiece;
    }

    /** Dispatches under one name are one pass. */
    void dispatch(long workgroups) {
        if (!state.mayQuery()) {
            return;
        }
        begin(PassKind.COMPUTE, false);
        if (pass != null) {
            pass.amount += workgroups;
        }
        work(true, device.isLlvmpipe ? GlStamps.Stretch.IN_CALL : GlStamps.Stretch.WORK);
    }

    /** Counts a draw or a dispatch in the open pass. The viewport of the first draw stands for the size of the target. */
    void countCommand() {
        TimedWork open = pass;
        if (open != null && open.commands++ == 0 && open.kind == PassKind.RENDER) {
            open.width = state.width;
            open.height = state.height;
        }
    }

    /** Returns true if a pass was begun. The caller ends it after the call. */
    boolean transfer(GlStamps.Stretch interval) {
        if (state.mayQuery()) {
            begin(PassKind.TRANSFER, false);
            work(false, interval);
        }
        return state.mayQuery();
    }

    void groupPushed(Label label) {
        if (kind == PassKind.COMPUTE) {
            end();
        } else if (batch != null && state.mayQuery() && parts.admits(state.depth - depthAtBegin, batch)) {
            pauseSamples();
            parts.enter(label, batch);
            streaming = false;
        }
    }

    void groupPopped() {
        if (state.depth < depthAtBegin) {
            end();
        } else if (batch != null && state.mayQuery()) {
            while (state.depth - depthAtBegin < parts.depth()) {
                pauseSamples();
                parts.leave(batch);
                streaming = false;
            }
        }
    }

    /** The host binds another draw framebuffer. */
    void bind(int framebuffer) {
        end();
        state.bind(framebuffer);
        GlFramebuffer bound = state.bound;
        boolean mayResume = bound.site != null && bound.serial == state.naming.serial && latestStack != null;
        bound.boundBy = mayResume ? Stacks.walk() : null;
        bound.interruptedBy = latestStack;
    }

    /** The driver may now flush, or keep the host waiting. Whatever time follows is idle until the next work. */
    void endPiece() {
        if (batch != null && state.mayQuery() && batch.stamps.count() < MAX_OPTIONAL_STAMPS) {
            pauseSamples();
            batch.stamps.end();
            streaming = false;
        }
        batches.flushed();
    }

    /** The GPU will run dry. Dispatches that follow are a new pass. */
    void beforeWait() {
        if (kind == PassKind.COMPUTE) {
            end();
        }
        endPiece();
    }

    /** The list may hold a statistics query of the host's, and ours could not be ended while it is compiled. */
    void beforeList() {
        pauseSamples();
        if (pass != null && pass.counted) {
            device.say(GlCause.LIST_STATISTICS);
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
        pauseSamples();
        queries.endCounting();
        if (pass != null && batch != null) {
            pass.end = batch.stamps.end();
            if (pass.kind == PassKind.RENDER && pass.path != null) {
                pass.path = parts.end(batch, passIndex, pass.path);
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
            batches.giveUpOpen(GlCause.NO_STAMP);
        }
        batches.seal();
        batchMustEnd = false;
    }

    /** Keeps later work out of the open batch. Any thread may call it, and the next work does the rest. */
    void cut() {
        batchMustEnd = true;
        streaming = false;
    }

    /** Leaves the open pass untimed, without a call to the driver. The next work begins another. */
    void forget() {
        streaming = false;
        mustEnd = true;
        pass = null;
        batch = null;
    }

    private void begin(PassKind newKind, boolean clears) {
        if (batchMustEnd) {
            submit();
            batches.harvest();
        }
        LabelPath path = state.path();
        Target target = state.target(newKind);
        boolean follows = newKind == PassKind.COMPUTE && kind == newKind && !mustEnd;
        TimedWork open = pass != null ? pass : untimed;
        Site site = newKind == PassKind.COMPUTE ? state.finder.find(target, path) : null;
        if (follows && open.path == path && (!path.isEmpty() || target.sharesName(site, open.target, open.site))) {
            return;
        }
        end();
        kind = newKind;
        depthAtBegin = state.depth;
        parts.clear();
        batch = batches.admit(newKind, obstacle());
        if (cursor != null && sampledSerial != state.naming.serial) {
            sampledSerial = state.naming.serial;
            cursor.begin(false);
        }
        if (batch != null && newKind != PassKind.COMPUTE) {
            site = newKind == PassKind.RENDER
                    ? siteOfRenderPass(target, path, clears)
                    : state.finder.find(target, path);
        }
        latestStack = site == null || !path.isEmpty() ? null : site.stack();
        passIndex = batch == null ? 0 : batch.size();
        pass = batch == null ? null : batch.add(TimedWork.Role.PASS, newKind, batch.stamps.begin());
        TimedWork named = pass != null ? pass : untimed;
        named.path = path;
        named.target = target;
        named.site = site;
        if (pass != null) {
            pass.hasCounters = newKind.isCountable() && queries.beginCounting(pass.counters);
            pass.counted = pass.hasCounters;
        }
    }

    private @Nullable GlCause obstacle() {
        if (state.hostElapses && !device.clock.hasTimestamps) {
            return GlCause.HOST_ELAPSED;
        }
        return state.bound.isMultiview() && !state.driver.traits().timesMultiview() ? GlCause.MULTIVIEW : null;
    }

    /** A pass that is resumed after an interruption keeps the site at which it began. */
    private @Nullable Site siteOfRenderPass(Target target, LabelPath path, boolean clears) {
        GlFramebuffer bound = state.bound;
        if (!path.isEmpty()) {
            return state.finder.find(target, path);
        }
        Site earlier = clears || bound.serial != state.naming.serial || bound.target != target ? null : bound.site;
        if (earlier == null || (bound.wasLeft && (bound.boundBy == null || !bound.isResumedBy(Stacks.walk())))) {
            bound.site = state.finder.find(target, path);
        }
        bound.target = target;
        bound.serial = state.naming.serial;
        bound.wasLeft = false;
        return bound.site;
    }

    private void work(boolean sampled, GlStamps.Stretch interval) {
        if (sampled) {
            sample();
        }
        if (batch != null) {
            batch.stamps.work(interval);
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
