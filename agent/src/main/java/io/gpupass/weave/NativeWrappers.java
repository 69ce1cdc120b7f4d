package io.gpupass.weave;

import java.util.Set;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * Gives native methods a body that advice can go into. Each is renamed with {@link #PREFIX}, which the JVM strips when
 * it looks for the native code, and a plain method under the old name calls it. This adds a method, so it works only
 * while the class is first loaded.
 */
final class NativeWrappers extends ClassVisitor {
    static final String PREFIX = "$gpupass$";

    private final Set<String> methods;
    private String owner = "";

    /** Each of {@code methods} is a name followed by a descriptor. Those that are not native stay as they are. */
    NativeWrappers(ClassVisitor next, Set<String> methods) {
        super(Opcodes.ASM9, next);
        this.methods = methods;
    }

    @Override
    public void visit(
            int version,
            int access,
            String name,
            @Nullable String signature,
            @Nullable String superName,
            String @Nullable [] interfaces) {
        owner = name;
        super.visit(version, access, name, signature, superName, interfaces);
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String @Nullable [] exceptions) {
        if ((access & Opcodes.ACC_NATIVE) == 0 || !methods.contains(name.concat(descriptor))) {
            return super.visitMethod(access, name, descriptor, signature, exceptions);
        }
        boolean isStatic = (access & Opcodes.ACC_STATIC) != 0;
        int hidden = (access & Opcodes.ACC_STATIC) | Opcodes.ACC_PRIVATE | Opcodes.ACC_NATIVE | Opcodes.ACC_SYNTHETIC;
        super.visitMethod(hidden, PREFIX.concat(name), descriptor, null, null).visitEnd();
        MethodVisitor wrapper =
                super.visitMethod(access & ~Opcodes.ACC_NATIVE, name, descriptor, signature, exceptions);
        // The method's annotations come first, so the body is written at its end.
        return new MethodVisitor(Opcodes.ASM9, wrapper) {
            @Override
            public void visitEnd() {
                writeCall(wrapper, isStatic, PREFIX.concat(name), descriptor);
                super.visitEnd();
            }
        };
    }

    private void writeCall(MethodVisitor code, boolean isStatic, String name, String descriptor) {
        code.visitCode();
        int slots = 0;
        if (!isStatic) {
            code.visitVarInsn(Opcodes.ALOAD, slots++);
        }
        for (Type parameter : Type.getArgumentTypes(descriptor)) {
            code.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), slots);
            slots += parameter.getSize();
        }
        code.visitMethodInsn(isStatic ? Opcodes.INVOKESTATIC : Opcodes.INVOKESPECIAL, owner, name, descriptor, false);
        Type result = Type.getReturnType(descriptor);
        code.visitInsn(result.getOpcode(Opcodes.IRETURN));
        code.visitMaxs(Math.max(slots, result.getSize()), slots);
    }
}
