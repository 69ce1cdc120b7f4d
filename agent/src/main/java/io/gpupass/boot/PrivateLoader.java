package io.gpupass.boot;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Reads the agent and its libraries from under the jar's prefix. It sees the JDK, and nothing of the host. */
final class PrivateLoader extends URLClassLoader {
    private static final String PREFIX = "META-INF/gpupass/";
    private static final String BOOT = "io/gpupass/boot/";

    static {
        registerAsParallelCapable();
    }

    private final ZipFile jar;

    PrivateLoader(Path jar) throws IOException {
        super("gpupass", new URL[] {resourcesIn(jar)}, getPlatformClassLoader());
        this.jar = new ZipFile(jar.toFile());
    }

    /** The jar is asked before the JDK, which would throw an exception for each of its classes. */
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        ZipEntry entry = jar.getEntry(entryName(name.replace('.', '/').concat(".class")));
        if (entry == null) {
            return getParent().loadClass(name);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : define(name, entry);
        }
    }

    private Class<?> define(String name, ZipEntry entry) throws ClassNotFoundException {
        try (InputStream in = jar.getInputStream(entry)) {
            byte[] bytes = new byte[(int) entry.getSize()];
            return defineClass(name, bytes, 0, in.readNBytes(bytes, 0, bytes.length));
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    @Override
    public @Nullable InputStream getResourceAsStream(String name) {
        try {
            ZipEntry entry = jar.getEntry(entryName(name));
            return entry != null ? jar.getInputStream(entry) : getParent().getResourceAsStream(name);
        } catch (IOException e) {
            return null;
        }
    }

    /** The superclass finds the URLs of resources here. Classes and streams are read from the open jar, which is quicker. */
    private static URL resourcesIn(Path jar) throws IOException {
        return URI.create("jar:" + jar.toUri().toString().replace("!", "%21") + "!/" + PREFIX)
                .toURL();
    }

    private static String entryName(String name) {
        if (name.startsWith(BOOT)) {
            return name;
        }
        return PREFIX.concat(name.endsWith(".class") ? name.concat("data") : name);
    }
}
