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

/**
 * Weaves the hooks into LWJGL, and the probes into the program. A plain transformer that checks exact names costs the
 * host's other classes nothing.
 */
public final class Weaving implements ClassFileTransformer, Consumer<Throwable> {
    private static final String LWJGL = "org/lwjgl/";

    /** The hook uses these packages, so a probe in one of them could recurse without end. */
    private static final List<String> NEVER = List.of("java/", "jdk/", "sun/", "io/gpupass/boot/");

    private final List<Api> apis;
    private final List<MethodWatcher> watchers;
    private final Linker linker = new Linker();
    private final LazyWeaver lazyWeaver;
    private final AtomicBoolean hasLwjgl = new AtomicBoolean();
    private final Runnable onLwjgl;

    /** {@code onLwjgl} runs once, at the first class of LWJGL. A JVM that has none is to pay next to nothing. */
    public Weaving(List<Api> apis, List<MethodWatcher> watchers, LazyWeaver lazyWeaver, Runnable onLwjgl) {
        this.apis = apis;
        this.watchers = watchers;
        this.lazyWeaver = lazyWeaver;
        this.onLwjgl = onLwjgl;
    }

    /** Weaves the classes that are loaded already, and from now on those that are being loaded. */
    public void install(Instrumentation instrumentation) throws ReflectiveOperationException {
        Class<?> hook = HookClass.define(instrumentation);
        instrumentation.addTransformer(this, true);
        instrumentation.setNativeMethodPrefix(this, ClassWeaver.NATIVE_PREFIX);
        Class<?>[] earlier = instrumentation.getAllLoadedClasses();
        for (Api api : apis) {
            api.loadedEarlier(earlier);
        }
        for (Class<?> type : earlier) {
            if (isOfHost(type.getModule()) && instrumentation.isModifiableClass(type)) {
                retransform(instrumentation, type);
            }
        }
        // This comes last, because after a late attach no pass must be seen before the program's methods are woven.
        hook.getMethod("open", IntFunction.class, List.class, Consumer.class)
                .invoke(null, linker, Linker.LISTENERS, this);
    }

    private void retransform(Instrumentation instrumentation, Class<?> type) {
        String name = type.getName().replace('.', '/');
        List<Api> hooking = apisOf(name);
        List<MethodWatcher> watching = watchersOf(name);
        try {
            if (!hooking.isEmpty() || !watching.isEmpty()) {
                instrumentation.retransformClasses(type);
            }
        } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
            hooking.forEach(api -> api.cannotWeave(e));
            watching.forEach(watcher -> watcher.cannotWeave(name, null, e.toString()));
        }
    }

    @Override
    public byte @Nullable [] transform(
            Module module,
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] classFile) {
        try {
            return name != null && isOfHost(module) ? weave(loader, name, redefined == null, classFile) : null;
        } catch (Throwable e) {
            // The JVM would ignore the error and load the class unwoven. For one of LWJGL's, timing must then stop.
            if (name != null && name.startsWith(LWJGL)) {
                accept(e);
            }
            return null;
        }
    }

    private byte @Nullable [] weave(@Nullable ClassLoader loader, String name, boolean isLoading, byte[] classFile) {
        for (Api api : apis) {
            api.loading(name);
        }
        byte[] woven = classFile;
        for (Api api : apisOf(name)) {
            try {
                woven = lazyWeaver.weaver().weave(woven, api.calls(), linker.numberOf(loader, api, name));
            } catch (Throwable e) {
                api.cannotWeave(e);
            }
        }
        for (MethodWatcher watcher : watchersOf(name)) {
            try {
                woven = new ProbedClass(woven, watcher, loader, isLoading).weave();
            } catch (Throwable e) {
                watcher.cannotWeave(name, null, e.toString());
            }
        }
        return woven == classFile ? null : woven;
    }

    /** Is called when a woven call has failed to reach its hook. The agent has then missed a call, so timing stops. */
    @Override
    public void accept(Throwable missed) {
        for (int i = 0; i < apis.size(); i++) {
            apis.get(i).cannotWeave(missed);
        }
    }

    /** Most classes at the start are the JDK's or the agent's, and this test spares them the comparison of names. */
    private static boolean isOfHost(Module module) {
        ClassLoader loader = module.getClassLoader();
        return loader == null
                ? !module.isNamed()
                : loader != Weaving.class.getClassLoader() && !(loader instanceof AdapterLoader);
    }

    /** Returns the APIs that hook this class. */
    private List<Api> apisOf(String internalName) {
        List<Api> hooking = new ArrayList<>(0);
        if (internalName.startsWith(LWJGL)) {
            if (!hasLwjgl.getAndSet(true)) {
                onLwjgl.run();
                lazyWeaver.start(true);
            }
            for (Api api : apis) {
                if (api.hasClass(internalName)) {
                    hooking.add(api);
                }
            }
        }
        return hooking;
    }

    private List<MethodWatcher> watchersOf(String internalName) {
        for (String prefix : NEVER) {
            if (internalName.startsWith(prefix)) {
                return List.of();
            }
        }
        List<MethodWatcher> watching = new ArrayList<>(0);
        for (MethodWatcher watcher : watchers) {
            if (watcher.watches(internalName)) {
                watching.add(watcher);
            }
        }
        return watching;
    }
}
