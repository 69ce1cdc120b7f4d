package io.gpupass.stacks;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * Hashes a throwable's stack, so that a stack that is known need not be decoded again.
 *
 * <p>Three quarters of a walk's cost is in {@link Throwable#getStackTrace}. HotSpot keeps the undecoded stack as nested
 * arrays of numbers and classes, which are equal for equal stacks. Nothing here depends on what each array means.
 */
final class StackKey {
    /** Stands for a stack that cannot be hashed undecoded. */
    static final long NONE = 0;

    private static final long ODD = 0x9E3779B97F4A7C15L;

    /** It is null on a JVM other than HotSpot. */
    private static final @Nullable VarHandle BACKTRACE = findBacktrace();

    private StackKey() {}

    static long of(Throwable stack) {
        return BACKTRACE != null && BACKTRACE.get(stack) instanceof Object[] undecoded ? fold(0, undecoded) : NONE;
    }

    private static long fold(long start, Object[] items) {
        long key = start;
        for (Object item : items) {
            if (item instanceof Object[] nested) {
                key = fold(key, nested);
            } else if (item instanceof long[] numbers) {
                for (long number : numbers) {
                    key = step(key, number);
                }
            } else if (item instanceof int[] numbers) {
                for (int number : numbers) {
                    key = step(key, number);
                }
            } else if (item instanceof short[] numbers) {
                for (short number : numbers) {
                    key = step(key, number);
                }
            } else if (item != null) {
                key = step(key, System.identityHashCode(item));
            }
        }
        return key;
    }

    private static long step(long key, long value) {
        return (Long.rotateLeft(key, 29) + value) * ODD;
    }

    /** The agent has opened {@code java.lang} to itself, to define its hook there. */
    private static @Nullable VarHandle findBacktrace() {
        try {
            return MethodHandles.privateLookupIn(Throwable.class, MethodHandles.lookup())
                    .findVarHandle(Throwable.class, "backtrace", Object.class);
        } catch (ReflectiveOperationException e) {
            return null;
        }
    }
}
