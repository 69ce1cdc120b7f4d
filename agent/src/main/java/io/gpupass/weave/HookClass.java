package io.gpupass.weave;

import io.gpupass.boot.Hook;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Set;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.commons.ClassRemapper;
import net.bytebuddy.jar.asm.commons.SimpleRemapper;

/** Moves {@link Hook} into {@code java.lang}. Appending to the boot class path would do too, but with a JVM warning. */
final class HookClass {
    /** The internal name of the hook at run time. */
    static final String NAME = Hook.RUNTIME_NAME.replace('.', '/');

    private static final String SOURCE_NAME = "io/gpupass/boot/Hook";

    private HookClass() {}

    static Class<?> define(Instrumentation instrumentation) throws IllegalAccessException {
        // The package is opened to the private loader's module alone, so the host gains no access.
        instrumentation.redefineModule(
                Object.class.getModule(),
                Set.of(),
                Map.of(),
                Map.of("java.lang", Set.of(HookClass.class.getModule())),
                Set.of(),
                Map.of());
        return MethodHandles.privateLookupIn(Object.class, MethodHandles.lookup())
                .defineClass(readRenamed(SOURCE_NAME, 0));
    }

    /** Returns one of the agent's class files, with each reference to the hook changed to its run-time name. */
    static byte[] readRenamed(String className, int readerFlags) {
        ClassWriter writer = new ClassWriter(0);
        SimpleRemapper names = new SimpleRemapper(Opcodes.ASM9, SOURCE_NAME, NAME);
        new ClassReader(read(className)).accept(new ClassRemapper(writer, names), readerFlags);
        return writer.toByteArray();
    }

    static byte[] read(String className) {
        String file = className.replace('.', '/').concat(".class");
        try (InputStream in = HookClass.class.getClassLoader().getResourceAsStream(file)) {
            if (in == null) {
                throw new NoClassDefFoundError(className);
            }
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
