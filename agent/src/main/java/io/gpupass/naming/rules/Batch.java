package io.gpupass.naming.rules;

import io.gpupass.stacks.JavaFrame;
import io.gpupass.stacks.JavaStack;
import io.gpupass.stacks.Stacks;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The calls of {@code batch=} methods that one thread has made since its last draw. The next draw does their work, so it
 * is charged to the frames and the tag that they share.
 *
 * <p>A batch may hold thousands of calls, so only the 1st, 2nd, 4th, 8th and so on are walked. So is the one that came
 * last when a batch last began at the same place, since other code may add to the end of it.
 */
public final class Batch {
    /** Holds the length of the latest batch that began at a stack, by the stack's hash. A clash costs only accuracy. */
    private final int[] lengths = new int[1_024];

    /** This many {@code batch=} methods are running, as when one overload calls another. */
    private int running;

    private int calls;
    private @Nullable String tag;

    /** What the walked calls share, which is null if the first was not walked, and its index in {@link #lengths}. */
    private @Nullable JavaStack shared;

    private int place;

    /** Returns the frames that the calls share, or null if they were not walked because no sample was expected. */
    public @Nullable JavaStack stack() {
        return shared;
    }

    boolean isEmpty() {
        return calls == 0;
    }

    /** Of several rules for one method, only the {@code first} hears of its return. */
    void entered(boolean first) {
        running += first ? 1 : 0;
    }

    /** A call counts when it returns, because a batch that has no room for it first draws what it holds. */
    void left(WovenRule rule, @Nullable String tagNow, ThreadRules.@Nullable Sampling into) {
        running = Math.max(0, running - 1);
        if (running > 0) {
            return;
        }
        tag = ++calls == 1 || Objects.equals(tag, tagNow) ? tagNow : null;
        if (calls == 1) {
            shared = into == null || into.maySampleNextDraw() ? caller(rule) : null;
            place = shared == null ? 0 : Math.floorMod(shared.key(true), lengths.length);
        } else if (shared != null && (Integer.bitCount(calls) == 1 || calls == lengths[place])) {
            shared = share(shared, caller(rule));
        }
    }

    /** Empties it for the next batch, and returns the tag if all calls had the same. {@link #stack} keeps its value for now. */
    @Nullable
    String drawn() {
        if (shared != null) {
            lengths[place] = calls;
        }
        calls = 0;
        return tag;
    }

    /** Walks the stack, and leaves out the queuing method if that is the program's own. */
    private static JavaStack caller(WovenRule rule) {
        JavaStack stack = Stacks.walk();
        List<JavaFrame> frames = stack.frames();
        return frames.size() > 1 && rule.isRunBy(frames.get(0))
                ? new JavaStack(frames.subList(1, frames.size()))
                : stack;
    }

    /** Returns the outer frames that are equal, and then the method in which the two part, without a line. */
    private static JavaStack share(JavaStack one, JavaStack other) {
        List<JavaFrame> frames = one.frames();
        int equal = one.sharedCallers(other, true);
        if (equal == frames.size()) {
            return one;
        }
        List<JavaFrame> shared = new ArrayList<>(frames.subList(frames.size() - equal, frames.size()));
        if (one.sharedCallers(other, false) > equal) {
            JavaFrame parting = frames.get(frames.size() - equal - 1);
            shared.add(0, new JavaFrame(parting.className(), parting.method(), parting.file(), -1));
        }
        return new JavaStack(shared);
    }
}
