package io.gpupass.weave;

import org.jspecify.annotations.Nullable;

/** Loads the one package that names LWJGL, so that it sees both the agent's classes and one copy of the host's LWJGL. */
final class AdapterLoader extends ClassLoader {
    private static final String ADAPTER = "io.gpupass.vulkan.lwjgl.";
    static final String HOOK = "io.gpupass.vulkan.lwjgl.VulkanHook";

    static {
        registerAsParallelCapable();
    }

    private final @Nullable ClassLoader host;

    AdapterLoader(@Nullable ClassLoader host) {
        super("gpupass-lwjgl", AdapterLoader.class.getClassLoader());
        this.host = host;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (name.startsWith("org.lwjgl.")) {
            return Class.forName(name, false, host);
        }
        if (!name.startsWith(ADAPTER)) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            // No other class refers to the hook, except for its constants.
            byte[] bytes = name.equals(HOOK) ? HookClass.readRenamed(name) : HookClass.read(name);
            return defineClass(name, bytes, 0, bytes.length);
        }
    }
}
