package io.gpupass.weave;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Numbers each pair of a class loader and an API, and makes its hook when its first hooked method runs. */
final class Linker implements IntFunction<@Nullable Object> {
    /** What the probes in the program's methods call, by their numbers. Like the hook's class, it exists once in a JVM. */
    static final List<ObjLongConsumer<@Nullable Object>> LISTENERS = new CopyOnWriteArrayList<>();

    private final List<Binding> bindings = new CopyOnWriteArrayList<>();

    /** Returns the number by which a probe finds the listener. */
    static synchronized int addListener(ObjLongConsumer<@Nullable Object> listener) {
        LISTENERS.add(listener);
        return LISTENERS.size() - 1;
    }

    /** {@code internalName} is that of a class which the loader defines. */
    synchronized int numberOf(@Nullable ClassLoader loader, Api api, String internalName) {
        for (int i = 0; i < bindings.size(); i++) {
            if (bindings.get(i).loader.get() == loader && bindings.get(i).api == api) {
                return i;
            }
        }
        bindings.add(new Binding(loader, api, internalName.replace('/', '.')));
        return bindings.size() - 1;
    }

    @Override
    public @Nullable Object apply(int number) {
        return bindings.get(number).hook();
    }

    /**
     * A hook refers to the host's LWJGL, so the agent must not hold it. It hangs from a class of the host's loader
     * instead, and the two are unloaded together.
     */
    private static final class Binding extends ClassValue<AtomicReference<@Nullable Object>> {
        final WeakReference<@Nullable ClassLoader> loader;
        final Api api;
        private final String anchor;
        private volatile boolean failed;

        Binding(@Nullable ClassLoader loader, Api api, String anchor) {
            this.loader = new WeakReference<>(loader);
            this.api = api;
            this.anchor = anchor;
        }

        @Override
        protected AtomicReference<@Nullable Object> computeValue(Class<?> type) {
            return new AtomicReference<>();
        }

        /** It takes no lock, since it loads classes through the host's loader. If two threads race, one hook is dropped. */
        @Nullable
        Object hook() {
            if (failed) {
                return null;
            }
            try {
                ClassLoader host = loader.get();
                AtomicReference<@Nullable Object> hook = get(Class.forName(anchor, false, host));
                if (hook.get() == null) {
                    LwjglVersion.require(host);
                    String name = api.hookClass();
                    hook.compareAndSet(null, api.newHook(new AdapterLoader(host, name).loadClass(name)));
                }
                return hook.get();
            } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
                failed = true;
                api.cannotLink(e.getCause() != null ? e.getCause() : e);
                return null;
            }
        }
    }
}
