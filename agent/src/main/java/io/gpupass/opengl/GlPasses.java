package io.gpupass.opengl;

import io.gpupass.draws.DrawCursor;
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
    /** A batch with this many timestamps gets no more for pieces or for samples of draws. */
    static final int MAX_OPTIONAL_STAMPS = 4_096;

    /** The batch of the open pass. It is null unless one is open and timed. */
    @Nullable
    GlBatch batch;

    /** True while each pass gets pipeline statistics. */
    boolean countsStatistics;

    /** It runs while further draws belong to the open pass, part and piece. */
    final QuickDraws quick = new QuickDraws();

    private final GlState state;
    private final GlQueries queries;
    private final GlBatches batches;
    private final GlDevice device;
    private final GlParts parts;
    private final @Nullable DrawCursor cursor;

    /** True if a reset, a measurement or a frame end has come since the open batch began. Any thread may set it. */
    private volatile boolean batchMustEnd;

    /** The kind of the open pass, or null if none is open. */
    private @Nullable PassKind kind;

    // These describe the open pass. The viewport of its first draw stands for the size of its target.
    private LabelPath path;
    private @Nullable Target target;
    private @Nullable Site site;
    private int entry;
    private long workgroups;
    private int commands;
    private int width;
    private int height;
    private int depthAtBegin;
    private boolean mustEnd;

    private long sampledSerial;

    /** The count of quick draws when they were last added to a pass. */
    private int quickCounted;

    GlPasses(GlQueue queue) {
        state = queue.state;
        queries = queue.queries;
        batches = queue.batches;
        device = queue.device;
        parts = new GlParts(batches, state.naming.labels);
        path = state.naming.labels.root();
        cursor = device.sampler == null ? null : new DrawCursor(device.sampler, new GlSamples(queue), state.samples);
    }

    /** True if work has followed the last timestamp. */
    boolean isInPiece() {
        GlBatch timed = batch;
        return timed != null && timed.stamps.isInPiece();
    }

    boolean continuesPass() {
        boolean continues = quick.take();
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
        boolean clears = call == GlCall.CLEAR;
        boolean sampled = call == GlCall.DRAW || call == GlCall.BEGIN;
        if (kind != PassKind.RENDER || mustEnd || batchMustEnd) {
            begin(PassKind.RENDER, clears);
        }
        if (batch != null) {
            if (!sampled) {
                pauseSamples();
            }
            if (!clears && target != null) {
                // A clear ignores the viewport, which may therefore still be that of the pass before.
                target.learnSize(state.width, state.height);
            }
            parts.work(batch, !clears);
        }
        boolean newPiece = !isInPiece();
        work(sampled, GlStamps.Stretch.WORK);
        if (clears) {
            quick.stop();
        } else {
            quick.start();
        }
        return newPiece;
    }

    /**
     * The host is about to dispatch or to transfer. Returns false if that cannot be timed here. Dispatches under one
     * name are one pass, while the caller ends a transfer after the call.
     */
    boolean command(PassKind ofKind, long moreWorkgroups, GlStamps.Stretch interval) {
        if (state.mayQuery()) {
            begin(ofKind, false);
            workgroups += moreWorkgroups;
            work(ofKind == PassKind.COMPUTE, interval);
        }
        return state.mayQuery();
    }

    /** Counts a draw or a dispatch in the open pass. */
    void countCommand() {
        if (commands++ == 0 && kind == PassKind.RENDER) {
            width = state.width;
            height = state.height;
        }
    }

    void groupPushed(Label label) {
        int level = state.depth - depthAtBegin;
        if (kind == PassKind.COMPUTE) {
            end();
        } else if (batch != null && state.mayQuery() && level == parts.depth + 1) {
            // Inner groups never take the room that passes need.
            if (level == 1 || (level <= GlParts.MAX_DEPTH && batch.submit.room() > device.frameRoom() / 2)) {
                pauseSamples();
                parts.enter(label, batch);
                quick.stop();
            }
        }
    }

    void groupPopped() {
        if (state.depth < depthAtBegin) {
            end();
        }
        while (batch != null && state.mayQuery() && state.depth - depthAtBegin < parts.depth) {
            pauseSamples();
            parts.leave(batch);
            quick.stop();
        }
    }

    /** The driver may now flush, or keep the host waiting. Whatever time follows is idle until the next work. */
    void endPiece() {
        if (batch != null && state.mayQuery() && batch.stamps.count() < MAX_OPTIONAL_STAMPS) {
            pauseSamples();
            batch.stamps.end();
            quick.stop();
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
        quick.stop();
        pauseSamples();
        if (queries.endCounting(null, 0)) {
            device.say(GlCause.LIST_STATISTICS);
        }
    }

    void end() {
        stopQuickDraws();
        mustEnd = kind != null && !state.mayQuery();
        if (mustEnd) {
            return;
        }
        pauseSamples();
        queries.endCounting(batch, entry);
        if (batch != null) {
            parts.endPass(batch, entry, path);
            batch.submit.results().setWorkgroups(entry, workgroups);
            batch.submit.results().setCommands(entry, commands, width, height);
        }
        if (kind != null) {
            ThreadRules.endTagIfTaken();
            ThreadRules.setInRenderPass(false);
        }
        kind = null;
        batch = null;
    }

    /** Ends the open pass and seals its batch. */
    void submit() {
        end();
        if (mustEnd) {
            batches.giveUpOpen(GlCause.NO_STAMP);
        }
        batches.seal();
        batchMustEnd = false;
    }

    /** Keeps later work out of the open batch. Any thread may call it, and the next work does the rest. */
    void cut() {
        batchMustEnd = true;
        quick.stop();
    }

    /** Leaves the open pass untimed, without a call to the driver. The next work begins another. */
    void forget() {
        stopQuickDraws();
        mustEnd = true;
        batch = null;
    }

    private void stopQuickDraws() {
        quick.stop();
        int draws = quick.count - quickCounted;
        quickCounted += draws;
        commands += draws;
        state.calls.draws += draws;
    }

    private void begin(PassKind newKind, boolean clears) {
        if (batchMustEnd) {
            submit();
            batches.harvest();
        }
        LabelPath newPath = state.path();
        Target newTarget = state.target(newKind);
        boolean follows = newKind == PassKind.COMPUTE && kind == newKind && !mustEnd && newPath == path;
        Site newSite = newKind == PassKind.COMPUTE ? state.finder.find(newTarget, newPath) : null;
        if (follows && (!path.isEmpty() || newTarget.sharesName(newSite, target, site))) {
            return;
        }
        end();
        ThreadRules.setInRenderPass(newKind == PassKind.RENDER);
        kind = newKind;
        path = newPath;
        target = newTarget;
        site = newSite;
        workgroups = 0;
        commands = 0;
        width = 0;
        height = 0;
        depthAtBegin = state.depth;
        parts.clear();
        batch = batches.admit(newKind, obstacle());
        if (cursor != null && sampledSerial != state.naming.serial) {
            sampledSerial = state.naming.serial;
            cursor.begin(false);
        }
        if (batch != null && newKind != PassKind.COMPUTE) {
            boolean mayResume = newKind == PassKind.RENDER && path.isEmpty();
            Site resumed = mayResume && !clears ? state.bound.resumedSite(newTarget, state.naming.serial) : null;
            site = resumed != null ? resumed : state.finder.find(newTarget, path);
            if (mayResume) {
                state.bound.passBegan(site, newTarget, state.naming.serial);
            }
        }
        state.latestStack = site == null || !path.isEmpty() ? null : site.stack();
        if (batch != null) {
            entry = batch.addPass(newKind, newTarget, site);
            if (countsStatistics && newKind.isCountable()) {
                queries.beginCounting();
            }
        }
    }

    private @Nullable GlCause obstacle() {
        if (state.hostElapses && !device.clock.hasTimestamps) {
            return GlCause.HOST_ELAPSED;
        }
        return state.bound.isMultiview() && !state.driver.traits().timesMultiview() ? GlCause.MULTIVIEW : null;
    }

    private void work(boolean sampled, GlStamps.Stretch interval) {
        if (sampled && cursor != null && batch != null) {
            cursor.draw();
        } else if (sampled && cursor != null) {
            // A draw that is not timed uses up its tag too, or the next pass would get it.
            ThreadRules.tag();
        }
        GlBatch timed = batch;
        if (timed != null) {
            timed.stamps.work(interval);
        }
    }

    private void pauseSamples() {
        if (cursor != null) {
            cursor.pause();
        }
    }
}
