package io.gpupass.opengl;

import io.gpupass.frames.DeviceHealth;
import io.gpupass.frames.Drops;
import io.gpupass.frames.FrameCause;
import io.gpupass.frames.Frames;
import io.gpupass.frames.PendingFrame;
import io.gpupass.model.PassKind;
import io.gpupass.naming.Names;
import io.gpupass.naming.sites.SiteFinder;
import io.gpupass.naming.sites.Sites;
import io.gpupass.naming.stacks.HostStack;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes a context's batches through their life: each joins a frame, is named when it is sealed, and is read later. */
final class GlBatches {
    private final GlState state;
    private final GlQueries queries;
    private final Frames frames;
    private final DeviceHealth health;
    private final Names names;
    private final SiteFinder finder;
    private final int validBits;
    private final GlTiles tiles;
    private final Drops noDrops = new Drops();
    private final ArrayDeque<GlBatch> sealed = new ArrayDeque<>();
    private final ArrayDeque<GlBatch> spare = new ArrayDeque<>();
    private @Nullable GlBatch open;

    /** False if the open batch's passes are only counted: timing is paused, or the frame is dropped. */
    private boolean timed;

    private boolean hasWork;
    private long frame = 1;
    private int sealedInFrame;

    GlBatches(
            GlState state, GlQueries queries, Frames frames, DeviceHealth health, String renderer, List<String> skip) {
        this.state = state;
        this.queries = queries;
        this.frames = frames;
        this.health = health;
        Sites sites = new Sites(new HostStack(skip));
        names = new Names(state.labels, sites, () -> health.say(GlCause.NAMES_FULL));
        finder = new SiteFinder(sites, state.targets);
        validBits = state.driver.counterBits();
        tiles = new GlTiles(state, renderer, validBits);
        state.beginFrame(frame);
    }

    Names names() {
        return names;
    }

    SiteFinder finder() {
        return finder;
    }

    /** Returns true if the open batch has a render or compute pass. */
    boolean hasWork() {
        return open != null && hasWork;
    }

    /** Counts a pass, and returns the batch in which it is to be timed, or null if it is not. */
    @Nullable
    GlBatch admit(PassKind kind) {
        long nowNanos = System.nanoTime();
        boolean isWork = kind != PassKind.TRANSFER;
        if (isWork && !hasWork) {
            // Transfers that come first stay apart, since they may turn out to be a loading phase.
            seal();
        }
        GlBatch batch = open != null ? open : begin(isWork, nowNanos);
        batch.share().addSubmitted(1, noDrops, nowNanos);
        if (isWork && !hasWork) {
            hasWork = true;
            batch.share().markWork();
            frames.workSubmitted(nowNanos, nowNanos);
        }
        return timed && takeRoom(batch) ? batch : null;
    }

    /** Takes room for a pass or a part. If there is none, it counts as dropped. */
    boolean takeRoom(GlBatch batch) {
        boolean room = batch.share().room() > 0;
        if (room) {
            batch.share().reserve(1);
        } else {
            batch.share().dropPasses(1, FrameCause.FRAME_FULL);
        }
        return room;
    }

    /** Names the open batch's passes, all of which have ended, and queues it for reading. */
    void seal() {
        GlBatch batch = open;
        if (batch == null) {
            return;
        }
        boolean doubts = finder.endBuffer();
        for (int i = 0; i < batch.size(); i++) {
            TimedWork work = batch.get(i);
            if (work.role == TimedWork.Role.PART && work.label != null) {
                work.id = names.ofPart(work.label);
            } else if (work.role == TimedWork.Role.PASS && work.path != null && work.target != null) {
                // A pass whose cached site has come into doubt goes unnamed this once, rather than under another's
                // name.
                boolean doubted = doubts && !work.walked && finder.doubts(work.target);
                work.id = names.ofPass(work.path, work.target, doubted ? null : work.site, frame);
            }
        }
        sealedInFrame += hasWork ? 1 : 0;
        hasWork = false;
        open = null;
        if (batch.size() > 0) {
            sealed.addLast(batch);
        } else {
            frames.release(batch.share());
            recycle(batch);
        }
    }

    void nextFrame() {
        sealedInFrame = 0;
        state.beginFrame(++frame);
    }

    /** Reads the batches that the GPU has finished, and never waits. Returns true if none is left. */
    boolean harvest() {
        GlDriver driver = state.driver;
        int queryBuffer = sealed.isEmpty() || !state.mayQuery() ? -1 : driver.beginReading();
        try {
            while (queryBuffer >= 0 && !sealed.isEmpty() && sealed.getFirst().isAvailable(driver)) {
                GlBatch batch = sealed.removeFirst();
                batch.read(driver, validBits);
                frames.release(batch.share());
                recycle(batch);
            }
        } finally {
            driver.endReading(queryBuffer);
        }
        return sealed.isEmpty();
    }

    /** Counts the frames of all unread batches as dropped. It makes no call to the driver. */
    void abandonAll(GlCause cause) {
        while (!sealed.isEmpty()) {
            abandon(sealed.removeFirst(), cause);
        }
        abandonOpen(cause);
    }

    /** The rest of its frame is then only counted. */
    void abandonOpen(GlCause cause) {
        GlBatch batch = open;
        if (batch != null && timed) {
            timed = false;
            batch.clear();
            // The batch goes on holding its share until it is sealed.
            batch.share().hold();
            frames.abandon(batch.share());
            if (cause != GlCause.UNREAD) {
                health.say(cause);
            }
        }
    }

    private GlBatch begin(boolean isWork, long nowNanos) {
        if (frames.renumberIfMeasuredAgain()) {
            nextFrame();
        }
        frames.beginSubmit(nowNanos);
        frames.setAsideLoading(nowNanos);
        PendingFrame share = frames.open();
        share.hold();
        if (health.isPaused()) {
            share.skip();
        }
        timed = frames.claimSlot();
        GlBatch batch = spare.isEmpty() ? new GlBatch(queries, tiles, share) : spare.removeFirst();
        batch.reopen(share);
        open = batch;
        // The call-site cache goes by the order of passes in a command buffer, for which this number stands.
        finder.beginBuffer(isWork ? sealedInFrame + 1 : -1);
        return batch;
    }

    private void abandon(GlBatch batch, GlCause cause) {
        if (batch.share().isAwaited() || cause != GlCause.UNREAD) {
            health.say(cause);
        }
        frames.abandon(batch.share());
        recycle(batch);
    }

    private void recycle(GlBatch batch) {
        batch.clear();
        spare.addLast(batch);
    }
}
