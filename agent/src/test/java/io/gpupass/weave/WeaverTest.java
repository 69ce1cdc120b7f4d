package io.gpupass.weave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gpupass.boot.Hook;
import io.gpupass.vulkan.HookedCalls;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.commons.ClassRemapper;
import net.bytebuddy.jar.asm.commons.Remapper;
import net.bytebuddy.jar.asm.commons.SimpleRemapper;
import org.junit.jupiter.api.Test;

class WeaverTest {
    private static final String VK10 = HookedCalls.VULKAN + "VK10";

    private final Weaver weaver = new Weaver();

    @Test
    void wovenClassesVerifyAndNameNothingNewButTheHook() throws ClassNotFoundException {
        Map<String, byte[]> woven = new HashMap<>();
        Set<String> added = new TreeSet<>();
        LwjglJar.CLASSES.forEach((name, original) -> {
            byte[] changed = new HookedCalls(true, true, true).hasClass(name)
                    ? weaver.weave(original, new HookedCalls(true, true, true), 0)
                    : original;
            if (changed != original) {
                woven.put(name, changed);
                Set<String> named = typesIn(changed);
                named.removeAll(typesIn(original));
                added.addAll(named);
            }
        });
        assertThat(woven).containsKeys(VK10, HookedCalls.VULKAN + "VK", HookedCalls.VULKAN + "KHRSwapchain");
        for (String name : woven.keySet()) {
            verify(name, woven);
        }
        added.removeIf(name -> name.startsWith("org/lwjgl/") || name.matches("java/lang/(Object|Throwable)"));
        assertThat(added).containsExactly(Hook.RUNTIME_NAME.replace('.', '/'));
    }

    /** Stands for a class of LWJGL's with a native method. */
    public static final class NativeLibrary {
        private NativeLibrary() {}

        public static native void image(int target, int level, long pixels);
    }

    @Test
    void severalTablesHookOneNativeMethodWhichIsWrappedOnce() throws ClassNotFoundException {
        String name = NativeLibrary.class.getName().replace('.', '/');
        CallTable.Hooked narrow =
                new CallTable.Hooked(0, false, false, List.of(Source.pair(0), Source.ZERO, Source.ZERO));
        CallTable.Hooked wide = new CallTable.Hooked(0, false, true, List.of(Source.parameter(0), Source.parameter(2)));
        byte[] woven = HookClass.read(name);
        for (CallTable.Hooked row : List.of(narrow, wide, narrow)) {
            woven = weaver.weave(
                    woven,
                    new CallTable() {
                        @Override
                        public Hooked hooked(String method) {
                            return method.equals("image") ? row : null;
                        }

                        @Override
                        public String functionField(String method) {
                            return method;
                        }

                        @Override
                        public boolean needsAfter(int call) {
                            return true;
                        }
                    },
                    0);
        }
        List<String> called = new ArrayList<>();
        new ClassReader(woven)
                .accept(
                        new ClassVisitor(Opcodes.ASM9) {
                            @Override
                            public MethodVisitor visitMethod(
                                    int access, String method, String type, String signature, String[] exceptions) {
                                return new MethodVisitor(Opcodes.ASM9) {
                                    @Override
                                    public void visitMethodInsn(
                                            int opcode,
                                            String owner,
                                            String callee,
                                            String descriptor,
                                            boolean isInterface) {
                                        called.add(callee);
                                    }
                                };
                            }
                        },
                        0);
        called.retainAll(List.of("before", "returned", ClassWeaver.NATIVE_PREFIX + "image"));
        assertThat(called).containsExactly("before", "before", ClassWeaver.NATIVE_PREFIX + "image", "returned");
        verify(name, Map.of(name, woven));
    }

    @Test
    void controlABrokenClassDoesNotVerify() {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(Opcodes.V1_8, Opcodes.ACC_PUBLIC, VK10, null, "java/lang/Object", null);
        MethodVisitor code = writer.visitMethod(Opcodes.ACC_STATIC, "broken", "()I", null, null);
        code.visitInsn(Opcodes.IRETURN);
        code.visitMaxs(1, 0);
        assertThatThrownBy(() -> verify(VK10, Map.of(VK10, writer.toByteArray())))
                .isInstanceOf(VerifyError.class);
    }

    /** Stands for a class of LWJGL's. */
    public static final class Library {
        private Library() {}

        public static int half(int value) {
            if (value % 2 != 0) {
                throw new ArithmeticException("odd");
            }
            return value / 2;
        }
    }

    @Test
    void whateverTheHookThrowsTheHostGetsItsOwnResultOrException() throws ReflectiveOperationException {
        List<String> seen = new ArrayList<>();
        List<Throwable> missed = new ArrayList<>();
        Hook.open(
                number -> new Hook() {
                    @Override
                    public long before(int call, Object self, long a, long b, long c) {
                        seen.add("before " + a);
                        throw new StackOverflowError();
                    }

                    @Override
                    public int after(int call, Object self, long a, long b, long c, long token, int result) {
                        seen.add("after " + result);
                        throw new OutOfMemoryError();
                    }
                },
                List.of(),
                missed::add);
        Method half = wovenLibrary().getMethod("half", int.class);

        assertThat(half.invoke(null, 8)).isEqualTo(4);
        assertThatThrownBy(() -> half.invoke(null, 7)).cause().isInstanceOf(ArithmeticException.class);
        assertThat(seen).containsExactly("before 8", "after 4", "before 7", "after " + Hook.THROWN);
        assertThat(missed).as("reported by the next call").singleElement().isInstanceOf(OutOfMemoryError.class);
    }

    /** The hook keeps its source name here, because a test cannot define a class in {@code java.lang}. */
    private Class<?> wovenLibrary() {
        CallTable table = new CallTable() {
            @Override
            public Hooked hooked(String method) {
                return new Hooked(0, false, false, List.of(Source.parameter(0), Source.ZERO, Source.ZERO));
            }

            @Override
            public boolean needsAfter(int call) {
                return true;
            }
        };
        ClassWriter writer = new ClassWriter(0);
        Remapper names = new SimpleRemapper(
                Opcodes.ASM9,
                Hook.RUNTIME_NAME.replace('.', '/'),
                Hook.class.getName().replace('.', '/'));
        new ClassReader(weaver.weave(HookClass.read(Library.class.getName()), table, 0))
                .accept(new ClassRemapper(writer, names), 0);
        return new ClassLoader(WeaverTest.class.getClassLoader()) {
            Class<?> define(byte[] bytes) {
                return defineClass(null, bytes, 0, bytes.length);
            }
        }.define(writer.toByteArray());
    }

    @Test
    void theHookNamesJdkTypesOnly() {
        // Annotations that a class loader cannot find are ignored.
        assertThat(typesIn(HookClass.readRenamed(Hook.class.getName(), 0)))
                .allMatch(name -> name.startsWith("java/") || name.startsWith("org/jspecify/"));
        assertThat(Hook.class.getDeclaredClasses()).isEmpty();
    }

    /** Listing its methods links a class without running its initializer, which would load the Vulkan library. */
    private static void verify(String internalName, Map<String, byte[]> changed) throws ClassNotFoundException {
        ClassLoader loader = new ClassLoader(WeaverTest.class.getClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                String file = name.replace('.', '/');
                byte[] bytes = changed.getOrDefault(file, LwjglJar.CLASSES.get(file));
                return bytes == null ? super.loadClass(name, resolve) : defineClass(name, bytes, 0, bytes.length);
            }
        };
        assertThat(Class.forName(internalName.replace('/', '.'), false, loader).getDeclaredMethods())
                .isNotEmpty();
    }

    private static Set<String> typesIn(byte[] classFile) {
        Set<String> types = new HashSet<>();
        ClassVisitor collector = new ClassRemapper(new ClassWriter(0), new Remapper(Opcodes.ASM9) {
            @Override
            public String map(String name) {
                types.add(name);
                return name;
            }
        });
        new ClassReader(classFile).accept(collector, ClassReader.SKIP_DEBUG);
        return types;
    }
}
