package io.gpupass.weave;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Numbers the class loaders that hold LWJGL, and makes each one's hook when its first hooked method runs. */
final class Linker implements IntFunction<@Nullable Object> {
    private final Weaving.Listener listener;
    private final List<WeakReference<@Nullable ClassLoader>> loaders = new ArrayList<>();
    private final ConcurrentHashMap<Integer, Optional<Object>> hooks = new ConcurrentHashMap<>();

    Linker(Weaving.Listener listener) {
        this.listener = listener;
    }

    int numberOf(@Nullable ClassLoader loader) {
        synchronized (loaders) {
            for (int i = 0; i < loaders.size(); i++) {
                if (loaders.get(i).get() == loader) {
                    return i;
                }
            }
            loaders.add(new WeakReference<>(loader));
            return loaders.size() - 1;
        }
    }

    @Override
    public @Nullable Object apply(int number) {
        Optional<Object> hook = hooks.get(number);
        if (hook == null) {
            // Made outside any lock, since it loads classes through the host's loader. A loser is never used.
            Optional<Object> made = Optional.ofNullable(link(number));
            hook = hooks.putIfAbsent(number, made);
            hook = hook != null ? hook : made;
        }
        return hook.orElse(null);
    }

    private @Nullable Object link(int number) {
        ClassLoader host;
        synchronized (loaders) {
            host = loaders.get(number).get();
        }
        try {
            return listener.newHook(new AdapterLoader(host).loadClass(AdapterLoader.HOOK));
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            listener.cannotLink(e.getCause() != null ? e.getCause() : e);
            return null;
        }
    }
}
