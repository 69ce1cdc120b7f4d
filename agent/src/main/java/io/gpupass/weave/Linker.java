package io.gpupass.weave;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Numbers each pair of a class loader and an API, and makes its hook when its first hooked method runs. */
final class Linker implements IntFunction<@Nullable Object> {
    /** By their numbers. Each is a {@link Binding}, or a hook that was added ready-made. */
    private final List<Object> entries = new CopyOnWriteArrayList<>();

    private volatile boolean started;

    /** Until this is called no API gets a hook. */
    void start() {
        started = true;
    }

    /** {@code internalName} is that of a class which the loader defines. */
    synchronized int numberOf(@Nullable ClassLoader loader, Api api, String internalName) {
        for (int i = 0; i < entries.size(); i++) {
            if (entries.get(i) instanceof Binding binding && binding.loader.get() == loader && binding.api == api) {
                return i;
            }
        }
        return add(new Binding(loader, api, internalName.replace('/', '.')));
    }

    /** Numbers a hook that is already made, and belongs to no API. */
    synchronized int add(Object hook) {
        entries.add(hook);
        return entries.size() - 1;
    }

    @Override
    public @Nullable Object apply(int number) {
        Object entry = entries.get(number);
        if (entry instanceof Binding binding) {
            return started ? binding.hook() : null;
        }
        return entry;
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
