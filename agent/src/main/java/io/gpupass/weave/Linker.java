package io.gpupass.weave;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Numbers each pair of a class loader and an API, and makes its hook when its first hooked method runs. */
final class Linker implements IntFunction<@Nullable Object> {
    private record Binding(
            WeakReference<@Nullable ClassLoader> loader,
            @Nullable Api api) {}

    private final List<Binding> bindings = new ArrayList<>();
    private final ConcurrentHashMap<Integer, Optional<Object>> hooks = new ConcurrentHashMap<>();

    private volatile boolean started;

    /** Until this is called no API gets a hook. */
    void start() {
        started = true;
    }

    int numberOf(@Nullable ClassLoader loader, Api api) {
        synchronized (bindings) {
            for (int i = 0; i < bindings.size(); i++) {
                if (bindings.get(i).loader.get() == loader && bindings.get(i).api == api) {
                    return i;
                }
            }
            bindings.add(new Binding(new WeakReference<>(loader), api));
            return bindings.size() - 1;
        }
    }

    /** Numbers a hook that is already made, and belongs to no API. */
    int add(Object hook) {
        synchronized (bindings) {
            hooks.put(bindings.size(), Optional.of(hook));
            bindings.add(new Binding(new WeakReference<>(null), null));
            return bindings.size() - 1;
        }
    }

    @Override
    public @Nullable Object apply(int number) {
        Optional<Object> hook = hooks.get(number);
        if (hook == null && !started) {
            return null;
        }
        if (hook == null) {
            // It is made outside any lock, since it loads classes through the host's loader. If two threads race,
            // the second hook is thrown away.
            Optional<Object> made = Optional.ofNullable(link(number));
            hook = hooks.putIfAbsent(number, made);
            hook = hook != null ? hook : made;
        }
        return hook.orElse(null);
    }

    private @Nullable Object link(int number) {
        Binding binding;
        synchronized (bindings) {
            binding = bindings.get(number);
        }
        Api api = Objects.requireNonNull(binding.api);
        try {
            String hook = api.hookClass();
            ClassLoader host = binding.loader.get();
            LwjglVersion.require(host);
            return api.newHook(new AdapterLoader(host, hook).loadClass(hook));
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            api.cannotLink(e.getCause() != null ? e.getCause() : e);
            return null;
        }
    }
}
