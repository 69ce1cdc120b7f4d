package io.gpupass.naming;

import io.gpupass.naming.sites.HostObject;
import io.gpupass.naming.sites.Target;
import io.gpupass.support.LongMap;
import io.gpupass.support.Numbers;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds numbered objects that one render pass draws into by turns, such as {@code view 0} to {@code view 3} of a
 * swapchain, or one framebuffer for each frame in flight. Their number is shown as {@code #}, so that they add up.
 * Objects that are drawn into side by side, such as the cascades of a shadow map, stay apart.
 */
final class Rotations {
    /** Without a swapchain to prove it, the objects must take turns for this many frames in a row. */
    private static final int FRAMES_OF_TURNS = 8;

    /** A larger set is taken for the faces of a cube or the layers of an array, not for frames in flight. */
    private static final int MAX_OFFSCREEN_OBJECTS = 4;

    /** The names that differ in just one number. */
    private static final class Rotation {
        volatile boolean found;
        boolean disproved;
        int members;
        int turns;
        int lastId;
        long lastFrame;

        @Nullable
        Target lastTarget;

        boolean run(int id, Target target, long frame) {
            boolean before = found;
            if (id == lastId) {
                turns = frame == lastFrame ? turns : 0;
            } else if (lastTarget != null && !disproved) {
                found = isTurn(lastTarget, target, frame) || (found && !disproved);
            }
            lastId = id;
            lastTarget = target;
            lastFrame = frame;
            return found != before;
        }

        /** Judges a change from one member to another. Returns true if it proves the rotation. */
        private boolean isTurn(Target before, Target target, long frame) {
            HostObject image = target.swapchainImage();
            HostObject imageBefore = before.swapchainImage();
            if (image != null && imageBefore != null) {
                disproved = image == imageBefore;
                return !disproved && image.swapchain == imageBefore.swapchain;
            }
            disproved = frame == lastFrame || members > MAX_OFFSCREEN_OBJECTS;
            turns = target.isUsedLike(before) && frame == lastFrame + 1 ? turns + 1 : 0;
            return !disproved && turns >= FRAMES_OF_TURNS;
        }
    }

    private final Map<String, Rotation> byFoldedName = new HashMap<>();

    /** By the id of an object's name, which is a candidate for a rotation in each of its numbers. */
    private final LongMap<Rotation[]> byId = new LongMap<>();

    /** Call it once for each name of an object. */
    void add(int id, String name) {
        Rotation[] rotations = new Rotation[Numbers.in(name).size()];
        for (int i = 0; i < rotations.length; i++) {
            String folded = Numbers.fold(name, 1 << i);
            rotations[i] = byFoldedName.getOrDefault(folded, new Rotation());
            byFoldedName.put(folded, rotations[i]);
            rotations[i].members++;
        }
        byId.put(id, rotations);
    }

    /** Notes a render pass with this name. Returns true if that has changed a text. */
    boolean run(int id, Target target, long frame) {
        Rotation[] rotations = byId.get(id);
        boolean changed = false;
        for (int i = 0; rotations != null && i < rotations.length; i++) {
            changed |= rotations[i].run(id, target, frame);
        }
        return changed;
    }

    /** Selects the numbers of this name to show as {@code #}. Any thread may ask. */
    int mask(int id) {
        Rotation[] rotations = byId.get(id);
        int mask = Numbers.NONE;
        for (int i = 0; rotations != null && i < rotations.length; i++) {
            mask |= rotations[i].found ? 1 << i : 0;
        }
        return mask;
    }
}
