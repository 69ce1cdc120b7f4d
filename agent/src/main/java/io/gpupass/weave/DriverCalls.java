package io.gpupass.weave;

import java.util.HashSet;
import java.util.Set;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * Finds the overloads that call the driver themselves: they are native, or they read its function pointer. The other overloads call one of these, usually the {@code nvkX} or {@code nglX} form, so each call is hooked exactly once.
 */
final class DriverCalls extends ClassVisitor {
    private static final int PUBLIC_NATIVE = Opcodes.ACC_PUBLIC | Opcodes.ACC_NATIVE;

    private final CallTable table;
    private final Set<String> found = new HashSet<>();

    private DriverCalls(CallTable table) {
        super(Opcodes.ASM9);
        this.table = table;
    }

    /** Returns each such method as its name followed by its descriptor. */
    static Set<String> in(ClassReader reader, CallTable table) {
        DriverCalls calls = new DriverCalls(table);
        reader.accept(calls, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        return calls.found;
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String @Nullable [] exceptions) {
        if ((access & Opcodes.ACC_STATIC) == 0 || table.hooked(name) == null) {
            return null;
        }
        String function = table.functionField(name);
        if (function == null || (access & PUBLIC_NATIVE) == PUBLIC_NATIVE) {
            found.add(name.concat(descriptor));
            return null;
        }
        return new MethodVisitor(Opcodes.ASM9) {
            /** A native method that another table has hooked is by now a wrapper. */
            @Override
            public void visitMethodInsn(int opcode, String owner, String callee, String type, boolean isInterface) {
                if (callee.startsWith(ClassWeaver.NATIVE_PREFIX)) {
                    found.add(name.concat(descriptor));
                }
            }

            @Override
            public void visitFieldInsn(int opcode, String owner, String field, String type) {
                if (opcode == Opcodes.GETFIELD && field.equals(function)) {
                    found.add(name.concat(descriptor));
                }
            }
        };
    }
}
