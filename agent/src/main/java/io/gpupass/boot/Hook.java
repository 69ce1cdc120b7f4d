package io.gpupass.boot;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What woven LWJGL methods call. At run time this class is renamed into {@code java.lang}, the one package that every
 * class loader and module can reach, so it may name JDK types only and may have no nested class or lambda.
 *
 * <p>There is one instance for each class loader that holds LWJGL. {@code call} is the ordinal of a {@link Call},
 * {@code self} the Vulkan call's first argument, and the letters are the arguments that the {@code Call} lists.
 */
public abstract class Hook {
    public static final String RUNTIME_NAME = "java.lang.GpuPassHook";

    /** The result of a call that threw. No {@code VkResult} has this value. */
    public static final int THROWN = Integer.MIN_VALUE;

    private static volatile @Nullable Hook[] hooks = new Hook[0];
    private static volatile @Nullable IntFunction<@Nullable Hook> factory;

    protected Hook() {}

    /** Until this is called the woven methods do nothing, so a late attach starts everywhere at once. */
    public static synchronized void open(IntFunction<@Nullable Hook> linker) {
        if (factory == null) {
            factory = linker;
        }
    }

    /** The hook for a class loader's number, or null where nothing is timed. */
    public static @Nullable Hook of(int loader) {
        Hook[] known = hooks;
        Hook hook = loader < known.length ? known[loader] : null;
        return hook != null ? hook : link(loader);
    }

    private static @Nullable Hook link(int loader) {
        IntFunction<@Nullable Hook> linker = factory;
        Hook hook = linker == null ? null : linker.apply(loader);
        if (hook != null) {
            remember(loader, hook);
        }
        return hook;
    }

    private static synchronized void remember(int loader, Hook hook) {
        Hook[] grown = Arrays.copyOf(hooks, Math.max(hooks.length, loader + 1));
        grown[loader] = hook;
        hooks = grown;
    }

    /** Returns a token for {@link #after}; for a call that may be given other structs, their address. */
    public abstract long before(int call, @Nullable Object self, long a, long b, long c);

    /** Returns the result that the host is to see. */
    public abstract int after(int call, @Nullable Object self, long a, long b, long c, long token, int result);
}
