package io.gpupass.weave;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.invoke.MethodHandles;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Weaves the methods of the program that a watcher chooses. It is installed only if there is something to watch. */
public final class ProgramWeaving implements ClassFileTransformer {
    /** The hook itself runs on these, so a probe in them could call itself for ever. */
    private static final List<String> NEVER = List.of("java/", "jdk/", "sun/", "io/gpupass/boot/");

    private final MethodWatcher watcher;
    private final int hookNumber;

    /** A class keeps its set of methods for life, so a retransformation must add what its loading did, and no more. */
    private final Set<String> wovenAtLoad = ConcurrentHashMap.newKeySet();

    private ProgramWeaving(MethodWatcher watcher, int hookNumber) {
        this.watcher = watcher;
        this.hookNumber = hookNumber;
    }

    public static void install(Instrumentation instrumentation, Weaving hooks, MethodWatcher watcher)
            throws ReflectiveOperationException {
        Object hook = MethodHandles.lookup()
                .defineClass(HookClass.readRenamed("io.gpupass.weave.ProbeHook"))
                .getDeclaredConstructor(MethodWatcher.class)
                .newInstance(watcher);
        ProgramWeaving weaving = new ProgramWeaving(watcher, hooks.addHook(hook));
        instrumentation.addTransformer(weaving, true);
        instrumentation.setNativeMethodPrefix(weaving, NativeWrappers.PREFIX);
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            String name = type.getName().replace('.', '/');
            if (weaving.wants(type.getClassLoader(), name) && instrumentation.isModifiableClass(type)) {
                try {
                    instrumentation.retransformClasses(type);
                } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
                    watcher.cannotWeave(name, null, e.toString());
                }
            }
        }
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] classFile) {
        if (name == null || !wants(loader, name)) {
            return null;
        }
        try {
            String key = name + "@" + System.identityHashCode(loader);
            boolean mayAddMethods = redefined == null || wovenAtLoad.contains(key);
            byte[] woven = new ProbedClass(classFile, watcher, mayAddMethods).weave(hookNumber);
            if (redefined == null && woven != null) {
                wovenAtLoad.add(key);
            }
            return woven;
        } catch (Throwable e) {
            watcher.cannotWeave(name, null, e.toString());
            return null;
        }
    }

    private boolean wants(@Nullable ClassLoader loader, String name) {
        if (loader == ProgramWeaving.class.getClassLoader() || loader instanceof AdapterLoader) {
            return false;
        }
        for (String prefix : NEVER) {
            if (name.startsWith(prefix)) {
                return false;
            }
        }
        return watcher.wantsClass(name);
    }
}
