package io.gpupass.weave;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Weaves the methods of the program that a watcher chooses. Until there is one, it loads no other class. */
public final class ProgramWeaving implements ClassFileTransformer {
    /** The hook uses these packages, so a probe in one of them could recurse without end. */
    private static final List<String> NEVER = List.of("java/", "jdk/", "sun/", "io/gpupass/boot/");

    private final Function<String, @Nullable MethodWatcher> watchers;

    /** The JVM refuses a retransformation that adds or removes a method. Only these classes, which were woven while they were loaded, may therefore have wrappers for native methods. */
    private final Set<String> wovenAtLoad = ConcurrentHashMap.newKeySet();

    private ProgramWeaving(Function<String, @Nullable MethodWatcher> watchers) {
        this.watchers = watchers;
    }

    /**
     * Weaves the classes that are loaded already, and from now on those that are being loaded.
     *
     * @param watchers is given each class as {@code a/B$C}. It returns null for one that is to stay as it is, and the
     *     same watcher for all others.
     */
    public static void install(Instrumentation instrumentation, Function<String, @Nullable MethodWatcher> watchers) {
        ProgramWeaving weaving = new ProgramWeaving(watchers);
        instrumentation.addTransformer(weaving, true);
        instrumentation.setNativeMethodPrefix(weaving, ClassWeaver.NATIVE_PREFIX);
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            if (isOfJdk(type.getModule())) {
                continue;
            }
            String name = type.getName().replace('.', '/');
            MethodWatcher watcher = weaving.watcherOf(type.getClassLoader(), name);
            if (watcher != null && instrumentation.isModifiableClass(type)) {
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
            Module module,
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] classFile) {
        MethodWatcher watcher = name == null || isOfJdk(module) ? null : watcherOf(loader, name);
        if (name == null || watcher == null) {
            return null;
        }
        try {
            String key = name + "@" + System.identityHashCode(loader);
            boolean mayAddMethods = redefined == null || wovenAtLoad.contains(key);
            byte[] woven = new ProbedClass(classFile, watcher, mayAddMethods).weave();
            if (redefined == null && woven != null) {
                wovenAtLoad.add(key);
            }
            return woven;
        } catch (Throwable e) {
            watcher.cannotWeave(name, null, e.toString());
            return null;
        }
    }

    /** Most classes at the start are the JDK's, and this test spares them the comparison of names. */
    private static boolean isOfJdk(Module module) {
        return module.isNamed() && module.getClassLoader() == null;
    }

    private @Nullable MethodWatcher watcherOf(@Nullable ClassLoader loader, String name) {
        if (loader == ProgramWeaving.class.getClassLoader() || loader instanceof AdapterLoader) {
            return null;
        }
        for (String prefix : NEVER) {
            if (name.startsWith(prefix)) {
                return null;
            }
        }
        return watchers.apply(name);
    }
}
