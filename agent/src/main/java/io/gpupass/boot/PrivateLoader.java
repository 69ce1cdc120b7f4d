package io.gpupass.boot;

import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Reads the agent and its libraries from under the jar's prefix. It sees the JDK, and nothing of the host. */
final class PrivateLoader extends ClassLoader {
    private static final String PREFIX = "META-INF/gpupass/";
    private static final String BOOT = "io/gpupass/boot/";

    static {
        registerAsParallelCapable();
    }

    private final ZipFile jar;
    private final String jarUri;

    PrivateLoader(Path jar) throws IOException {
        super("gpupass", getPlatformClassLoader());
        this.jar = new ZipFile(jar.toFile());
        this.jarUri = jar.toUri().toString().replace("!", "%21");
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

    @Override
    protected @Nullable URL findResource(String name) {
        try {
            return jar.getEntry(entryName(name)) == null
                    ? null
                    : URI.create("jar:" + jarUri + "!/" + entryName(name)).toURL();
        } catch (MalformedURLException | IllegalArgumentException e) {
            return null;
        }
    }

    @Override
    protected Enumeration<URL> findResources(String name) {
        URL url = findResource(name);
        return Collections.enumeration(url == null ? List.of() : List.of(url));
    }

    private static String entryName(String name) {
        if (name.startsWith(BOOT)) {
            return name;
        }
        return PREFIX.concat(name.endsWith(".class") ? name.concat("data") : name);
    }
}
