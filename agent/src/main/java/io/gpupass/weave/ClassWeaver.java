package io.gpupass.weave;

import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the methods of one class that a subclass chooses, and copies the others as they are.
 *
 * <p>A native method first gets a body. It is renamed with {@link #NATIVE_PREFIX}, which the JVM strips when it looks
 * for the native code, and a plain method under the old name calls it. This adds a method, so it works only while the
 * class is first loaded.
 */
abstract class ClassWeaver extends ClassVisitor {
    static final String NATIVE_PREFIX = "$gpupass$";

    private static final int MAJOR_VERSION_OFFSET = 6;

    final String className;
    final int majorVersion;
    private final byte[] classFile;
    private final ClassReader reader;
    private boolean changed;

    ClassWeaver(byte[] classFile, ClassReader reader) {
        super(Opcodes.ASM9, new ClassWriter(reader, 0));
        this.classFile = classFile;
        this.reader = reader;
        className = reader.getClassName();
        majorVersion = reader.readUnsignedShort(MAJOR_VERSION_OFFSET);
    }

    abstract boolean choose(int access, String name, String descriptor);

    /** Returns the visitor that adds code to the method that was chosen last, and passes the result to {@code next}. */
    abstract MethodVisitor wrap(MethodVisitor next, int access, String name, String descriptor);

    /** Returns the same array if no method was chosen. */
    final byte[] weave() {
        reader.accept(this, 0);
        return changed ? ((ClassWriter) cv).toByteArray() : classFile;
    }

    @Override
    public final MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String @Nullable [] exceptions) {
        if (!choose(access, name, descriptor)) {
            return super.visitMethod(access, name, descriptor, signature, exceptions);
        }
        changed = true;
        int plain = access & ~Opcodes.ACC_NATIVE;
        MethodVisitor code =
                wrap(super.visitMethod(plain, name, descriptor, signature, exceptions), plain, name, descriptor);
        if (access == plain) {
            return code;
        }
        int hidden = (access & Opcodes.ACC_STATIC) | Opcodes.ACC_PRIVATE | Opcodes.ACC_NATIVE | Opcodes.ACC_SYNTHETIC;
        super.visitMethod(hidden, NATIVE_PREFIX + name, descriptor, null, null).visitEnd();
        // The method's annotations come first, so the body is written at its end.
        return new MethodVisitor(Opcodes.ASM9, code) {
            @Override
            public void visitEnd() {
                writeCall(code, (access & Opcodes.ACC_STATIC) != 0, NATIVE_PREFIX + name, descriptor);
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
        code.visitMethodInsn(
                isStatic ? Opcodes.INVOKESTATIC : Opcodes.INVOKESPECIAL, className, name, descriptor, false);
        Type result = Type.getReturnType(descriptor);
        code.visitInsn(result.getOpcode(Opcodes.IRETURN));
        code.visitMaxs(Math.max(slots, result.getSize()), slots);
    }
}
