package io.gpupass.weave;

import io.gpupass.support.Threads;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Installs the hooks. A plain transformer that checks exact names costs the host's other classes nothing. */
public final class Weaving implements ClassFileTransformer {
    /** The rest of the agent. */
    public interface Listener {
        /** {@code type} is the hook's implementation, linked to one copy of LWJGL. */
        Object newHook(Class<?> type) throws ReflectiveOperationException;

        void cannotLink(Throwable cause);

        /** Some calls will go unseen, so nothing may be written into command buffers any more. */
        void cannotWeave(Throwable cause);
    }

    /** Building the advice is the slow part of the start, so a thread of ours does it while the host starts. */
    private static final class Shared implements Runnable {
        private @Nullable Weaver weaver;

        synchronized Weaver weaver() {
            if (weaver == null) {
                weaver = new Weaver();
            }
            return weaver;
        }

        @Override
        public void run() {
            try {
                weaver();
            } catch (RuntimeException | LinkageError | VirtualMachineError e) {
                // The first class to be woven meets the same failure, and reports it.
                return;
            }
        }
    }

    private final Listener listener;
    private final Linker linker;
    private final Shared shared = new Shared();

    private Weaving(Listener listener) {
        this.listener = listener;
        linker = new Linker(listener);
    }

    public static void install(Instrumentation instrumentation, Listener listener)
            throws ReflectiveOperationException, UnmodifiableClassException {
        Weaving weaving = new Weaving(listener);
        Threads.daemon("gpupass-weave", weaving.shared).start();

        Class<?> hook = HookClass.define(instrumentation);
        instrumentation.addTransformer(weaving, true);
        List<Class<?>> loaded = new ArrayList<>();
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            if (type.getName().startsWith("org.lwjgl.")
                    && HookedCalls.hasClass(type.getName().replace('.', '/'))) {
                loaded.add(type);
            }
        }
        if (!loaded.isEmpty()) {
            instrumentation.retransformClasses(loaded.toArray(new Class<?>[0]));
        }
        hook.getMethod("open", IntFunction.class).invoke(null, weaving.linker);
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] classFile) {
        if (name == null || !name.startsWith("org/lwjgl/") || !HookedCalls.hasClass(name)) {
            return null;
        }
        try {
            return shared.weaver().weave(classFile, linker.numberOf(loader));
        } catch (Throwable e) {
            listener.cannotWeave(e);
            return null;
        }
    }
}
