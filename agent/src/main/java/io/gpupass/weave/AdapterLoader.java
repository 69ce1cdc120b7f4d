package io.gpupass.weave;

import org.jspecify.annotations.Nullable;

/** Loads the package of an API's hook, so that it sees both the agent's classes and one copy of the host's LWJGL. */
final class AdapterLoader extends ClassLoader {
    static {
        registerAsParallelCapable();
    }

    private final @Nullable ClassLoader host;
    private final String hook;
    private final String adapterPackage;

    AdapterLoader(@Nullable ClassLoader host, String hook) {
        super("gpupass-lwjgl", AdapterLoader.class.getClassLoader());
        this.host = host;
        this.hook = hook;
        adapterPackage = hook.substring(0, hook.lastIndexOf('.') + 1);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (name.startsWith("org.lwjgl.")) {
            return Class.forName(name, false, host);
        }
        if (!name.startsWith(adapterPackage)) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            // No other class refers to the hook, except for its constants.
            byte[] bytes = name.equals(hook) ? HookClass.readRenamed(name, 0) : HookClass.read(name);
            return defineClass(name, bytes, 0, bytes.length);
        }
    }
}
