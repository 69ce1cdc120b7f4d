package io.gpupass.boot;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What woven methods call. At run time this class is renamed into {@code java.lang}, the one package that every
 * class loader and module can reach, so it may name JDK types only and may have no nested class or lambda.
 *
 * <p>There is one instance for each graphics API in each class loader that holds LWJGL. {@code call} is the call's
 * number in the API's table, {@code self} is its first argument that is an object, and the letters are the arguments that the table
 * lists.
 */
@SuppressWarnings("StaticAssignmentOfThrowable") // A fault is kept only until the next call.
public class Hook {
    public static final String RUNTIME_NAME = "java.lang.GpuPassHook";

    /** The result of a call that threw. No {@code VkResult} has this value. */
    public static final int THROWN = Integer.MIN_VALUE;

    /**
     * What kept a call from reaching its hook, such as a stack overflow. Woven code writes this field, because with a
     * full stack it cannot call a method. The agent's picture of the host is then incomplete, so the next call stops
     * it.
     */
    public static volatile @Nullable Throwable missed;

    private static volatile @Nullable Consumer<Throwable> faults;

    /** A hook is held weakly, because it would keep its copy of LWJGL from being unloaded. */
    private static volatile @Nullable WeakReference<?>[] hooks = new WeakReference<?>[0];

    private static volatile @Nullable IntFunction<@Nullable Hook> factory;

    private static volatile List<ObjLongConsumer<@Nullable Object>> listeners = List.of();

    /** Stands in for the hook of an API and a copy of LWJGL that are not timed. */
    private static final Hook IDLE = new Hook();

    protected Hook() {}

    /** Until this is called the woven methods do nothing, so a late attach starts everywhere at once. */
    public static synchronized void open(
            IntFunction<@Nullable Hook> linker,
            List<ObjLongConsumer<@Nullable Object>> ofProbes,
            Consumer<Throwable> onMissed) {
        if (factory == null) {
            listeners = ofProbes;
            faults = onMissed;
            factory = linker;
        }
    }

    /** Returns the hook with this number. */
    public static Hook of(int number) {
        if (missed != null) {
            reportMissed();
        }
        WeakReference<?>[] known = hooks;
        WeakReference<?> held = number < known.length ? known[number] : null;
        Hook hook = held != null ? (Hook) held.get() : link(number);
        return hook != null ? hook : IDLE;
    }

    /** Passes a value from one of the program's own methods to the listener with this number, and throws nothing. */
    public static void probe(@Nullable Object value, long bits, int number) {
        try {
            if (factory != null) {
                listeners.get(number).accept(value, bits);
            }
        } catch (Throwable fault) {
            missed = fault;
        }
    }

    private static void reportMissed() {
        Throwable fault = missed;
        Consumer<Throwable> listener = faults;
        if (fault != null && listener != null) {
            listener.accept(fault);
        }
        missed = null;
    }

    private static @Nullable Hook link(int number) {
        IntFunction<@Nullable Hook> linker = factory;
        Hook hook = linker == null ? null : linker.apply(number);
        if (hook != null) {
            remember(number, hook);
        }
        return hook;
    }

    private static synchronized void remember(int number, Hook hook) {
        WeakReference<?>[] grown = Arrays.copyOf(hooks, Math.max(hooks.length, number + 1));
        grown[number] = new WeakReference<>(hook);
        hooks = grown;
    }

    /** Runs before the call, and returns a token for {@link #after}. Where the table marks a parameter as replaceable, a token other than zero is the address that the driver gets in its place. */
    public long before(int call, @Nullable Object self, long a, long b, long c) {
        return 0;
    }

    /** Returns the result that the host is to see. */
    public int after(int call, @Nullable Object self, long a, long b, long c, long token, int result) {
        return result;
    }

    /**
     * Runs in place of the other two for a call whose row has more than three sources, once that call has returned.
     * {@code result} is zero if the method returns nothing.
     */
    public void returned(
            int call,
            @Nullable Object self,
            long result,
            long a,
            long b,
            long c,
            long d,
            long e,
            long f,
            long g,
            long h) {}
}
