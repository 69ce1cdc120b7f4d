package io.gpupass.weave;

import io.gpupass.vulkan.HookedCalls;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.lwjgl.vulkan.VK10;

/** The class files of LWJGL's Vulkan bindings, and what their commands call. */
public final class LwjglJar {
    record Method(String owner, String name, String descriptor) {}

    public static final Map<String, byte[]> CLASSES = new TreeMap<>();

    /** Every {@code vkX} and {@code nvkX}. */
    static final Map<Method, List<Method>> CALLEES = new HashMap<>();

    static {
        try (ZipFile jar = new ZipFile(Path.of(VK10.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI())
                .toFile())) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                if (entry.getName().startsWith(HookedCalls.VULKAN)
                        && entry.getName().endsWith(".class")) {
                    try (InputStream in = jar.getInputStream(entry)) {
                        read(in.readAllBytes());
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    private LwjglJar() {}

    private static void read(byte[] classFile) {
        ClassReader reader = new ClassReader(classFile);
        CLASSES.put(reader.getClassName(), classFile);
        reader.accept(
                new ClassVisitor(Opcodes.ASM9) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String name, String descriptor, String signature, String[] exceptions) {
                        if (!name.startsWith("vk") && !name.startsWith("nvk")) {
                            return null;
                        }
                        List<Method> callees = new ArrayList<>();
                        CALLEES.put(new Method(reader.getClassName(), name, descriptor), callees);
                        return new MethodVisitor(Opcodes.ASM9) {
                            @Override
                            public void visitMethodInsn(
                                    int opcode, String owner, String callee, String type, boolean isInterface) {
                                callees.add(new Method(owner, callee, type));
                            }
                        };
                    }
                },
                ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    }
}
