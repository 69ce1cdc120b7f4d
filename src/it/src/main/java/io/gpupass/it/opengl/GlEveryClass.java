package io.gpupass.it.opengl;

import io.gpupass.it.opengl.kit.Context;
import io.gpupass.it.probe.Facts;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Has the JVM verify every class that may be woven, also those for other systems and vendors. */
public final class GlEveryClass {
    private static final String CLASSES = "org/lwjgl/(opengl/\\w+|egl/\\w+|system/windows/GDI32)\\.class";

    private GlEveryClass() {}

    public static void main(String[] args) throws IOException, ClassNotFoundException {
        new Context(Context.Kind.CORE).close();
        TreeSet<String> unhooked = new TreeSet<>();
        for (String jar : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (jar.endsWith(".jar")) {
                try (ZipFile zip = new ZipFile(jar)) {
                    for (ZipEntry entry : Collections.list(zip.entries())) {
                        if (entry.getName().matches(CLASSES)) {
                            link(entry.getName().replace(".class", "").replace('/', '.'), unhooked);
                        }
                    }
                }
            }
        }
        Facts.print("unhooked", String.join(" ", unhooked));
        GlPortable.run(() -> {}, () -> {});
    }

    /** Notes the methods that draw, dispatch, blit or bind a framebuffer, and are still native. */
    private static void link(String name, Set<String> unhooked) throws ClassNotFoundException {
        for (Method method :
                Class.forName(name, false, GlEveryClass.class.getClassLoader()).getDeclaredMethods()) {
            if (Modifier.isNative(method.getModifiers())
                    && method.getName().matches("n?gl((Multi)?Draw(?!Buffer)|Dispatch|Blit|BindFramebuffer).*")) {
                unhooked.add(method.getName());
            }
        }
    }
}
