package io.gpupass.naming.sites;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sizes and formats that the passes of one site draw into. After a resize each new target takes over the shape of
 * a destroyed one, in the order in which those last ran. Only the submitting thread changes it.
 */
final class Shapes {
    /** Further sizes and formats count with the last. */
    static final int MAX_SHAPES = 256;

    private final long key;
    private final List<Shape> all = new ArrayList<>();
    private @Nullable Shape last;
    private long previousFrame = -1;
    private long runs;

    private volatile boolean coexist;

    Shapes(long key) {
        this.key = key;
    }

    /** Returns true if several shapes are in use side by side, and not just one after another. */
    boolean coexist() {
        return coexist;
    }

    boolean knows(Target target) {
        return target.shapes.get(key) != null;
    }

    /**
     * Counts a pass, and returns its shape. {@code earlier} holds the shapes of the oldest site in this one's group.
     */
    Shape run(Target target, long frame, Shapes earlier) {
        Shape before = last;
        if (before == null && earlier != this) {
            inherit(earlier);
        } else if (before != null && before.frame != frame) {
            previousFrame = before.frame;
        }
        Shape shape = target.shapes.get(key);
        boolean known = shape != null;
        if (shape == null) {
            shape = choose(target, frame);
            shape.lasting &= shape.fits(target) && !shape.target.isDestroyed();
            target.shapes.put(key, shape);
        } else if (shape.frame != frame) {
            shape.lasting = true;
        }
        if (!coexist && before != null && before != shape && (known || before.frame == frame)) {
            coexist = true;
        }
        // Work outside render passes is merged by name, so its order means nothing.
        boolean again = shape.frame == frame && target.kind.equals(Target.RENDER);
        shape.passesInFrame = again ? shape.passesInFrame + 1 : 1;
        shape.frame = frame;
        shape.target = target;
        shape.lastRun = ++runs;
        last = shape;
        return shape;
    }

    /**
     * Finds the shape of a target that this site has not drawn into before. It is a shape of the same size, or the
     * shape of a target that a resize has destroyed, or a new one.
     */
    private Shape choose(Target target, long frame) {
        Shape fitting = null;
        Shape destroyed = null;
        for (Shape shape : all) {
            boolean gone = shape.target.isDestroyed() && shape.frame != frame;
            if (shape.fits(target) && !(shape.lasting && coexist)) {
                return shape;
            }
            if (shape.fits(target) && !gone) {
                fitting = shape;
            } else if (gone && shape.format == target.format && (destroyed == null || goesFirst(shape, destroyed))) {
                destroyed = shape;
            }
        }
        // A resized window keeps its own shape even if it now has the size of a fixed target, such as a shadow map.
        if (destroyed != null && (fitting == null || (destroyed.lasting && ranLately(destroyed)))) {
            return destroyed;
        }
        if (fitting != null) {
            return fitting;
        }
        if (all.size() < MAX_SHAPES) {
            all.add(new Shape(target));
        }
        return all.get(all.size() - 1);
    }

    /** Shapes that were still running at the resize are taken over first, in the order in which they ran. */
    private boolean goesFirst(Shape shape, Shape other) {
        return ranLately(shape) == ranLately(other) ? shape.lastRun < other.lastRun : ranLately(shape);
    }

    private boolean ranLately(Shape shape) {
        return shape.frame >= previousFrame;
    }

    /** A site that takes another's place after a resize goes on from where that one left off. */
    private void inherit(Shapes earlier) {
        for (Shape original : earlier.all) {
            Shape shape = new Shape(original);
            all.add(shape);
            shape.target.shapes.put(key, shape);
            // A fixed target may have gone on running under the earlier site, so its frames do not count.
            previousFrame = shape.target.isDestroyed() ? Math.max(previousFrame, shape.frame) : previousFrame;
        }
        coexist = earlier.coexist;
        runs = earlier.runs;
    }
}
