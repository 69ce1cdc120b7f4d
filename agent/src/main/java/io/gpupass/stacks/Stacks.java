package io.gpupass.stacks;

import io.gpupass.support.LongMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The agent's one table of stacks. Walking a stack that it holds takes no lock, and allocates only a {@link Throwable}.
 *
 * <p>The table saves time and memory, and limits nothing: when it is full it starts afresh. Whoever counts by stack
 * therefore goes by {@link JavaStack#key}, and sets a limit of their own.
 */
public final class Stacks {
    /** The frames of all stacks together. That is room for over 40,000 stacks of 40 frames. */
    private static final int MAX_FRAMES = 1 << 21;

    /** An entry takes about as much heap as this many frames of a stack. */
    private static final int FRAMES_PER_ENTRY = 8;

    private static volatile Stacks table = new Stacks(new OwnCode(List.of(), List.of()));

    private final OwnCode ownCode;
    private final LongMap<JavaStack> byBacktrace = new LongMap<>();
    private final LongMap<JavaStack> byKey = new LongMap<>();

    // This object's lock guards the next two fields.
    private final Map<JavaFrame, JavaFrame> sharedFrames = new HashMap<>();
    private int size;

    private Stacks(OwnCode ownCode) {
        this.ownCode = ownCode;
    }

    /** Sets the items of {@code skip=}. */
    public static synchronized void skip(List<String> items) {
        table = new Stacks(new OwnCode(items, table.ownCode.engine()));
    }

    /** Adds the package of an engine that the program uses, as a prefix of class names. */
    public static synchronized void addEngine(String prefix) {
        List<String> all = new ArrayList<>(table.ownCode.engine());
        all.add(prefix);
        table = new Stacks(new OwnCode(table.ownCode.skipped(), all));
    }

    /** Returns the calling thread's stack. */
    public static JavaStack walk() {
        // A Throwable leaves out the frames of lambdas and method handles as StackWalker does, and is much faster.
        Throwable here = new Throwable();
        Stacks current = table;
        long key = StackKey.of(here);
        JavaStack stack = current.byBacktrace.get(key);
        return stack != null ? stack : current.add(here.getStackTrace(), key);
    }

    /** Returns the stack that {@link Thread#getStackTrace} has taken of another thread. */
    public static JavaStack of(StackTraceElement[] sampled) {
        return table.add(sampled, StackKey.NONE);
    }

    /** Returns true for a frame of the JDK, LWJGL or the agent. */
    public static boolean isLibrary(StackTraceElement element) {
        return OwnCode.isLibrary(element);
    }

    private JavaStack add(StackTraceElement[] elements, long backtrace) {
        JavaStack stack = share(new JavaStack(ownCode.of(elements)), backtrace != StackKey.NONE);
        if (backtrace != StackKey.NONE) {
            byBacktrace.put(backtrace, stack);
        }
        return stack;
    }

    /** Returns the table's instance of a stack. Stacks share the objects of their equal frames. */
    private synchronized JavaStack share(JavaStack stack, boolean addsBacktrace) {
        if (size >= MAX_FRAMES) {
            byBacktrace.clear();
            byKey.clear();
            sharedFrames.clear();
            size = 0;
        }
        JavaStack known = byKey.get(stack.key(true));
        // A sample of a known stack adds nothing, so it must not bring the table nearer to starting afresh.
        size += known == null || addsBacktrace ? FRAMES_PER_ENTRY : 0;
        if (known == null) {
            List<JavaFrame> frames = new ArrayList<>();
            for (JavaFrame frame : stack.frames()) {
                JavaFrame shared = sharedFrames.putIfAbsent(frame, frame);
                frames.add(shared != null ? shared : frame);
            }
            known = new JavaStack(frames);
            byKey.put(known.key(true), known);
            size += frames.size();
        }
        return known;
    }
}
