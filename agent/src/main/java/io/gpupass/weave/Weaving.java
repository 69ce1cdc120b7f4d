package io.gpupass.weave;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Installs the hooks. A plain transformer that checks exact names costs the host's other classes nothing. */
public final class Weaving implements ClassFileTransformer, Consumer<Throwable> {
    private final List<Api> apis;
    private final Linker linker = new Linker();
    private final LazyWeaver lazyWeaver;

    private final AtomicBoolean hasLwjgl = new AtomicBoolean();
    private final Runnable onLwjgl;

    private Weaving(List<Api> apis, LazyWeaver lazyWeaver, Runnable onLwjgl) {
        this.lazyWeaver = lazyWeaver;
        this.onLwjgl = onLwjgl;
        this.apis = apis;
    }

    /** {@code onLwjgl} runs once, at the first class of LWJGL. A JVM that has none is to pay next to nothing. */
    public static Weaving install(
            Instrumentation instrumentation, List<Api> apis, LazyWeaver lazyWeaver, Runnable onLwjgl)
            throws ReflectiveOperationException, UnmodifiableClassException {
        Weaving weaving = new Weaving(apis, lazyWeaver, onLwjgl);

        Class<?> hook = HookClass.define(instrumentation);
        instrumentation.addTransformer(weaving, true);
        instrumentation.setNativeMethodPrefix(weaving, ClassWeaver.NATIVE_PREFIX);
        Class<?>[] earlier = instrumentation.getAllLoadedClasses();
        for (Api api : apis) {
            api.loadedEarlier(earlier);
        }
        List<Class<?>> loaded = new ArrayList<>();
        for (Class<?> type : earlier) {
            if (type.getName().startsWith("org.lwjgl.")
                    && weaving.seeLwjgl(type.getName().replace('.', '/'))) {
                loaded.add(type);
            }
        }
        if (!loaded.isEmpty()) {
            instrumentation.retransformClasses(loaded.toArray(new Class<?>[0]));
        }
        hook.getMethod("open", IntFunction.class, List.class, Consumer.class)
                .invoke(null, weaving.linker, Linker.LISTENERS, weaving);
        return weaving;
    }

    /**
     * Lets the APIs' hooks run. After a late attach they must not see a pass before the program's methods are woven.
     */
    public void start() {
        linker.start();
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] classFile) {
        for (int i = 0; name != null && i < apis.size(); i++) {
            apis.get(i).loading(name);
        }
        if (name == null || !name.startsWith("org/lwjgl/") || !seeLwjgl(name)) {
            return null;
        }
        byte[] woven = null;
        for (Api api : apis) {
            try {
                if (api.hasClass(name)) {
                    byte[] more = lazyWeaver
                            .weaver()
                            .weave(woven != null ? woven : classFile, api.calls(), linker.numberOf(loader, api, name));
                    woven = more != null ? more : woven;
                }
            } catch (Throwable e) {
                api.cannotWeave(e);
            }
        }
        return woven;
    }

    /** Is called when a woven call has failed to reach its hook. The agent has then missed a call, so timing stops. */
    @Override
    public void accept(Throwable missed) {
        for (int i = 0; i < apis.size(); i++) {
            apis.get(i).cannotWeave(missed);
        }
    }

    /** Notes a class of LWJGL, and returns true if an API hooks it. */
    private boolean seeLwjgl(String internalName) {
        try {
            if (!hasLwjgl.getAndSet(true)) {
                onLwjgl.run();
                lazyWeaver.start(true);
            }
        } catch (VirtualMachineError e) {
            // The JVM would ignore the error and load this class unwoven, so timing must stop.
            accept(e);
        }
        for (Api api : apis) {
            if (api.hasClass(internalName)) {
                return true;
            }
        }
        return false;
    }
}
