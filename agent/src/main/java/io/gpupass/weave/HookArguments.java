package io.gpupass.weave;

import io.gpupass.weave.HookAdvice.Slot;
import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/** Writes the code for the advice's {@link Slot} parameters in one method, so that one advice serves every call. */
final class HookArguments {
    /** The code for one slot needs no more room than this on the operand stack. */
    static final int MAX_STACK = 4;

    private static final String MEMORY_UTIL = "org/lwjgl/system/MemoryUtil";

    private final int hookNumber;
    private final CallTable.Hooked row;
    private final Type[] parameters;

    /** The indexes of the parameters that are objects. */
    private final List<Integer> objects = new ArrayList<>();

    /** True for an overload that takes its lists as Java objects. */
    private final boolean hasLists;

    HookArguments(int hookNumber, CallTable.Hooked row, String descriptor) {
        this.hookNumber = hookNumber;
        this.row = row;
        parameters = Type.getArgumentTypes(descriptor);
        for (int i = 0; i < parameters.length; i++) {
            if (parameters[i].getSort() >= Type.ARRAY) {
                objects.add(i);
            }
        }
        hasLists = descriptor.contains("[") || descriptor.contains("Lorg/lwjgl/PointerBuffer;");
    }

    /** Returns the local variable that holds a parameter of a static method. */
    static int variableOf(Type[] parameters, int index) {
        int variable = 0;
        for (int i = 0; i < index; i++) {
            variable += parameters[i].getSize();
        }
        return variable;
    }

    /** Writes the code that pushes the slot's value or, for {@link Slot#REPLACED}, takes it from the stack. */
    void write(MethodVisitor code, int slot, boolean afterCall) {
        switch (slot) {
            case Slot.HOOK -> code.visitLdcInsn(hookNumber);
            case Slot.CALL -> code.visitIntInsn(Opcodes.SIPUSH, row.call());
            case Slot.SELF -> readSelf(code);
            case Slot.REPLACED -> replace(code);
            default -> readSource(code, row.source(slot), afterCall);
        }
    }

    private void replace(MethodVisitor code) {
        int index = row.source(1).value();
        if (!row.replaceable()) {
            code.visitInsn(Opcodes.POP2);
        } else if (parameters[index].equals(Type.LONG_TYPE)) {
            code.visitVarInsn(Opcodes.LSTORE, variableOf(parameters, index));
        } else {
            throw new IllegalStateException("a replaceable parameter is a " + parameters[index].getClassName());
        }
    }

    private void readSelf(MethodVisitor code) {
        if (hasLists && row.source(0).kind() == Source.Kind.LISTED) {
            code.visitIntInsn(Opcodes.BIPUSH, objects.size());
            code.visitTypeInsn(Opcodes.ANEWARRAY, "java/lang/Object");
            for (int i = 0; i < objects.size(); i++) {
                code.visitInsn(Opcodes.DUP);
                code.visitIntInsn(Opcodes.BIPUSH, i);
                load(code, objects.get(i));
                code.visitInsn(Opcodes.AASTORE);
            }
        } else if (objects.isEmpty()) {
            code.visitInsn(Opcodes.ACONST_NULL);
        } else {
            load(code, objects.get(0));
        }
    }

    private void readSource(MethodVisitor code, Source source, boolean afterCall) {
        boolean returned = source.kind() == Source.Kind.RETURNED;
        if (source.kind() == Source.Kind.CONSTANT) {
            code.visitLdcInsn((long) source.value());
        } else if ((returned && !afterCall) || (source.kind() == Source.Kind.LISTED && hasLists)) {
            code.visitInsn(Opcodes.LCONST_0);
        } else {
            int index = source.value() == Source.LAST ? parameters.length - 1 : source.value();
            load(code, index);
            toLong(code, parameters[index].getDescriptor(), returned);
            if (source.kind() == Source.Kind.PAIR) {
                code.visitIntInsn(Opcodes.BIPUSH, Integer.SIZE);
                code.visitInsn(Opcodes.LSHL);
                load(code, index + 1);
                code.visitMethodInsn(Opcodes.INVOKESTATIC, "java/lang/Integer", "toUnsignedLong", "(I)J", false);
                code.visitInsn(Opcodes.LOR);
            }
        }
    }

    private void load(MethodVisitor code, int index) {
        code.visitVarInsn(parameters[index].getOpcode(Opcodes.ILOAD), variableOf(parameters, index));
    }

    /** Turns the parameter on the stack into the hook's {@code long}. */
    private static void toLong(MethodVisitor code, String type, boolean returned) {
        if (type.equals("I")) {
            code.visitInsn(Opcodes.I2L);
        } else if (type.startsWith("[") && returned) {
            code.visitInsn(Opcodes.ICONST_0);
            code.visitInsn(Opcodes.LALOAD);
            return;
        } else if (type.startsWith("[")) {
            code.visitInsn(Opcodes.ARRAYLENGTH);
            code.visitInsn(Opcodes.I2L);
            code.visitIntInsn(Opcodes.BIPUSH, type.equals("[S") ? 1 : type.equals("[I") || type.equals("[F") ? 2 : 3);
            code.visitInsn(Opcodes.LSHL);
        } else if (type.startsWith("Ljava/nio/")) {
            code.visitMethodInsn(Opcodes.INVOKESTATIC, MEMORY_UTIL, "memAddress", "(" + type + ")J", false);
        } else if (!type.equals("J")) {
            code.visitMethodInsn(Opcodes.INVOKEINTERFACE, "org/lwjgl/system/Pointer", "address", "()J", true);
        }
        if (returned) {
            code.visitMethodInsn(Opcodes.INVOKESTATIC, MEMORY_UTIL, "memGetLong", "(J)J", false);
        }
    }
}
