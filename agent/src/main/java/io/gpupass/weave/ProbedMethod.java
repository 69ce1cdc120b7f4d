package io.gpupass.weave;

import io.gpupass.boot.Hook;
import io.gpupass.weave.MethodWatcher.Probe;
import java.util.List;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/**
 * Puts probes into one method of the program. The added code has no branch and no local variable, so the method's stack
 * map stays valid as it is, whichever compiler or obfuscator wrote it.
 */
final class ProbedMethod extends MethodVisitor {
    private static final String HOOK = Hook.RUNTIME_NAME.replace('.', '/');

    /** The operand stack needs room for a caught exception, the hook, and the arguments of its longest call. */
    private static final int STACK_SLOTS = 13;

    private final List<Probe> probes;
    private final int hookNumber;
    private final boolean isStatic;
    private final Type[] parameters;
    private final boolean hasStackMap;
    private final Label body = new Label();

    ProbedMethod(
            MethodVisitor code,
            List<Probe> probes,
            int hookNumber,
            int access,
            String descriptor,
            boolean hasStackMap) {
        super(Opcodes.ASM9, code);
        this.probes = probes;
        this.hookNumber = hookNumber;
        this.hasStackMap = hasStackMap;
        isStatic = (access & Opcodes.ACC_STATIC) != 0;
        parameters = Type.getArgumentTypes(descriptor);
    }

    @Override
    public void visitCode() {
        super.visitCode();
        for (Probe probe : probes) {
            pushHookAnd(probe);
            super.visitLdcInsn((long) pushValue(probe.value()));
            super.visitInsn(probe.first() ? Opcodes.LCONST_1 : Opcodes.LCONST_0);
            super.visitMethodInsn(Opcodes.INVOKEVIRTUAL, HOOK, "before", "(ILjava/lang/Object;JJJ)J", false);
            super.visitInsn(Opcodes.POP2);
        }
        super.visitLabel(body);
    }

    @Override
    public void visitInsn(int opcode) {
        if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
            reportExit();
        }
        super.visitInsn(opcode);
    }

    /** Adds the handler for a method that throws. It is the last in the table, so the method's own come first. */
    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
        Label handler = new Label();
        super.visitTryCatchBlock(body, handler, handler, null);
        super.visitLabel(handler);
        if (hasStackMap) {
            super.visitFrame(Opcodes.F_FULL, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
        }
        reportExit();
        super.visitInsn(Opcodes.ATHROW);
        super.visitMaxs(maxStack + STACK_SLOTS, maxLocals);
    }

    private void reportExit() {
        for (int i = probes.size() - 1; i >= 0; i--) {
            if (probes.get(i).reportsExit()) {
                pushHookAnd(probes.get(i));
                super.visitInsn(Opcodes.ACONST_NULL);
                for (int unused = 0; unused < 4; unused++) {
                    super.visitInsn(Opcodes.LCONST_0);
                }
                super.visitInsn(Opcodes.ICONST_0);
                super.visitMethodInsn(Opcodes.INVOKEVIRTUAL, HOOK, "after", "(ILjava/lang/Object;JJJJI)I", false);
                super.visitInsn(Opcodes.POP);
            }
        }
    }

    private void pushHookAnd(Probe probe) {
        super.visitLdcInsn(hookNumber);
        super.visitMethodInsn(Opcodes.INVOKESTATIC, HOOK, "of", "(I)L" + HOOK + ";", false);
        super.visitLdcInsn(probe.number());
    }

    /** Pushes an object and a {@code long}, of which one is the value, and returns the letter of its type. */
    private char pushValue(int value) {
        if (value == Probe.NOTHING) {
            super.visitInsn(Opcodes.ACONST_NULL);
            super.visitInsn(Opcodes.LCONST_0);
            return 'L';
        }
        int slot = isStatic || value == Probe.THIS ? 0 : 1;
        for (int i = 0; i < value; i++) {
            slot += parameters[i].getSize();
        }
        if (value == Probe.THIS || parameters[value].getSort() >= Type.ARRAY) {
            super.visitVarInsn(Opcodes.ALOAD, slot);
            super.visitInsn(Opcodes.LCONST_0);
            return 'L';
        }
        Type type = parameters[value];
        super.visitInsn(Opcodes.ACONST_NULL);
        super.visitVarInsn(type.getOpcode(Opcodes.ILOAD), slot);
        if (type.getSort() == Type.FLOAT) {
            super.visitInsn(Opcodes.F2D);
        }
        if (type.getSort() == Type.FLOAT || type.getSort() == Type.DOUBLE) {
            super.visitMethodInsn(Opcodes.INVOKESTATIC, "java/lang/Double", "doubleToRawLongBits", "(D)J", false);
        } else if (type.getSort() != Type.LONG) {
            super.visitInsn(Opcodes.I2L);
        }
        return type.getDescriptor().charAt(0);
    }
}
