package io.gpupass.naming;

import io.gpupass.naming.sites.HostObject;
import io.gpupass.naming.sites.Site;
import io.gpupass.naming.sites.Target;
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

    /** One object name. It is a candidate for a rotation in each of its numbers. */
    static final class Member {
        private final Rotation[] rotations;

        private Member(int numbers) {
            rotations = new Rotation[numbers];
        }

        /** Selects the numbers to show as {@code #}. Any thread may ask. */
        int mask() {
            int mask = 0;
            for (int i = 0; i < rotations.length; i++) {
                mask |= rotations[i].found ? 1 << i : 0;
            }
            return mask;
        }

        /** Notes a pass with this name. Returns true if that has changed a text. */
        boolean run(Target target, @Nullable Site site, long frame) {
            boolean changed = false;
            for (Rotation rotation : rotations) {
                changed |= rotation.run(this, target, site, frame);
            }
            return changed;
        }
    }

    /** The names that differ in just one number. */
    private static final class Rotation {
        volatile boolean found;
        boolean disproved;
        int members;
        int turns;
        long lastFrame;

        @Nullable
        Member lastMember;

        @Nullable
        Target lastTarget;

        @Nullable
        Site lastSite;

        boolean run(Member member, Target target, @Nullable Site site, long frame) {
            boolean before = found;
            if (member == lastMember) {
                turns = frame == lastFrame ? turns : 0;
            } else if (lastTarget != null && !disproved) {
                found = isTurn(lastTarget, target, site, frame) || (found && !disproved);
            }
            lastMember = member;
            lastTarget = target;
            lastSite = site;
            lastFrame = frame;
            return found != before;
        }

        /** Judges a change from one member to another. Returns true if it proves the rotation. */
        private boolean isTurn(Target before, Target target, @Nullable Site site, long frame) {
            HostObject image = target.swapchainImage();
            HostObject imageBefore = before.swapchainImage();
            if (image != null && imageBefore != null) {
                disproved = image == imageBefore;
                return !disproved && image.swapchain() == imageBefore.swapchain();
            }
            disproved = frame == lastFrame || members > MAX_OFFSCREEN_OBJECTS;
            boolean samePass = site != null && lastSite != null && site.isSameAs(lastSite) && target.looksLike(before);
            turns = samePass && frame == lastFrame + 1 ? turns + 1 : 0;
            return !disproved && turns >= FRAMES_OF_TURNS;
        }
    }

    private final Map<String, Rotation> byFoldedName = new HashMap<>();

    /** Call it once for each name. */
    Member add(String name) {
        Member member = new Member(Numbers.in(name).size());
        for (int i = 0; i < member.rotations.length; i++) {
            String key = Numbers.fold(name, 1 << i);
            Rotation rotation = byFoldedName.get(key);
            if (rotation == null) {
                rotation = new Rotation();
                byFoldedName.put(key, rotation);
            }
            rotation.members++;
            member.rotations[i] = rotation;
        }
        return member;
    }
}
