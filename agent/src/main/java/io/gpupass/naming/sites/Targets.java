package io.gpupass.naming.sites;

import io.gpupass.support.LongMap;
import java.util.ArrayList;
import java.util.List;

/** Finds targets by their handles. A target with a destroyed object is replaced, so a reused handle starts afresh. */
public final class Targets {
    /** When there are more, all are forgotten. */
    private static final int MAX_TARGETS = 1 << 14;

    private static final int MIN_SWEEP = 32;

    private final HostObjects objects;
    private final LongMap<Target> targets = new LongMap<>();
    private int sweepAt = MIN_SWEEP;

    public Targets(HostObjects objects) {
        this.objects = objects;
    }

    public Target of(Attachments attachments) {
        Target known = targets.get(attachments.hash);
        return known != null && !known.isDestroyed() ? known : add(attachments);
    }

    /** Returns the target of work outside render passes. */
    public Target of(String kind, ObjectType type, long handle) {
        long hash = LongMap.mix(kind.hashCode(), handle);
        Target known = targets.get(hash);
        return known != null && !known.isDestroyed() ? known : add(hash, kind, type, handle);
    }

    private synchronized Target add(Attachments attachments) {
        HostObject renderPass = objects.get(ObjectType.RENDER_PASS, attachments.renderPass);
        HostObject framebuffer = objects.get(ObjectType.FRAMEBUFFER, attachments.framebuffer);
        List<HostObject> views = new ArrayList<>(framebuffer.members);
        for (int i = 0; i < attachments.viewCount; i++) {
            views.add(objects.get(ObjectType.IMAGE_VIEW, attachments.views[i]));
        }
        List<HostObject> candidates = new ArrayList<>(List.of(renderPass, framebuffer));
        for (HostObject view : views) {
            candidates.add(view);
            candidates.addAll(view.members);
        }
        Target target = new Target(Target.RENDER, candidates, true);
        boolean classic = attachments.renderPass != 0;
        target.width = classic ? framebuffer.width : attachments.width;
        target.height = classic ? framebuffer.height : attachments.height;
        target.format = views.isEmpty() ? 0 : views.get(0).format;
        target.subpasses = classic ? renderPass.subpasses : 1;
        target.multiview = classic ? renderPass.multiview : attachments.multiview;
        return keep(attachments.hash, target);
    }

    private synchronized Target add(long hash, String kind, ObjectType type, long handle) {
        return keep(hash, new Target(kind, List.of(objects.get(type, handle)), type == ObjectType.PIPELINE));
    }

    private Target keep(long hash, Target target) {
        Target raced = targets.get(hash);
        if (raced != null && !raced.isDestroyed()) {
            return raced;
        }
        if (targets.size() >= sweepAt) {
            targets.removeIf(Target::isDestroyed);
            if (targets.size() >= MAX_TARGETS) {
                targets.clear();
            }
            sweepAt = Math.max(MIN_SWEEP, Math.min(2 * targets.size(), MAX_TARGETS + MIN_SWEEP));
        }
        targets.put(hash, target);
        return target;
    }
}
