package io.gpupass.weave;

import io.gpupass.weave.MethodWatcher.Probe;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjLongConsumer;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * Puts probes into one method of the program. The added code has no branch and no local variable, so the method's stack
 * map stays valid as it is, whichever compiler or obfuscator wrote it.
 */
final class ProbedMethod extends MethodVisitor {
    /** The operand stack needs room for a caught exception and the arguments of the hook's {@code probe}. */
    private static final int STACK_SLOTS = 5;

    /** Passes a probe's calls on. A lambda would delay the start of a program whose main class has a probe. */
    private record Listener(MethodWatcher watcher, Probe probe, char type)
            implements ObjLongConsumer<@Nullable Object> {
        static final char EXIT = 'V';

        @Override
        public void accept(@Nullable Object value, long bits) {
            if (type == EXIT) {
                watcher.left(probe.number());
            } else {
                watcher.entered(probe.number(), probe.first(), type, value, bits);
            }
        }
    }

    private final MethodWatcher watcher;
    private final List<Probe> probes;
    private final boolean isStatic;
    private final Type[] parameters;
    private final boolean hasStackMap;
    private final Label body = new Label();

    /** The numbers of the listeners that hear of the method's end, in the order in which they are called. */
    private final List<Integer> exits = new ArrayList<>();

    ProbedMethod(
            MethodVisitor code,
            MethodWatcher watcher,
            List<Probe> probes,
            int access,
            String descriptor,
            boolean hasStackMap) {
        super(Opcodes.ASM9, code);
        this.watcher = watcher;
        this.probes = probes;
        this.hasStackMap = hasStackMap;
        isStatic = (access & Opcodes.ACC_STATIC) != 0;
        parameters = Type.getArgumentTypes(descriptor);
    }

    @Override
    public void visitCode() {
        super.visitCode();
        for (Probe probe : probes) {
            char type = pushValue(probe.value());
            call(Linker.addListener(new Listener(watcher, probe, type)));
            if (probe.reportsExit()) {
                exits.add(0, Linker.addListener(new Listener(watcher, probe, Listener.EXIT)));
            }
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
        for (int listener : exits) {
            pushValue(Probe.NOTHING);
            call(listener);
        }
    }

    private void call(int listener) {
        super.visitLdcInsn(listener);
        super.visitMethodInsn(Opcodes.INVOKESTATIC, HookClass.NAME, "probe", "(Ljava/lang/Object;JI)V", false);
    }

    /** Pushes an object and a {@code long}, of which one is the value, and returns the letter of its type. */
    private char pushValue(int value) {
        int slot = HookArguments.variableOf(parameters, value) + (isStatic || value == Probe.THIS ? 0 : 1);
        if (value < 0 || parameters[value].getSort() >= Type.ARRAY) {
            if (value == Probe.NOTHING) {
                super.visitInsn(Opcodes.ACONST_NULL);
            } else {
                super.visitVarInsn(Opcodes.ALOAD, slot);
            }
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
