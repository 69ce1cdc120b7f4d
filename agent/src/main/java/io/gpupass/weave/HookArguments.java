package io.gpupass.weave;

import io.gpupass.naming.sites.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.description.annotation.AnnotationDescription;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.method.ParameterDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.bytecode.Removal;
import net.bytebuddy.implementation.bytecode.StackManipulation;
import net.bytebuddy.implementation.bytecode.assign.Assigner;
import net.bytebuddy.implementation.bytecode.collection.ArrayFactory;
import net.bytebuddy.implementation.bytecode.constant.IntegerConstant;
import net.bytebuddy.implementation.bytecode.constant.LongConstant;
import net.bytebuddy.implementation.bytecode.constant.NullConstant;
import net.bytebuddy.implementation.bytecode.member.MethodVariableAccess;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** Supplies the advice's {@link HookAdvice.Slot} parameters from the table, so that one advice serves every call. */
final class HookArguments implements Advice.OffsetMapping.Factory<HookAdvice.Slot> {
    private @Nullable CallTable table;
    private int hookNumber;

    /** Prepares for the next class to be woven. The weaver's lock guards this state. */
    void use(CallTable calls, int number) {
        table = calls;
        hookNumber = number;
    }

    @Override
    public Class<HookAdvice.Slot> getAnnotationType() {
        return HookAdvice.Slot.class;
    }

    @Override
    public Advice.OffsetMapping make(
            ParameterDescription.InDefinedShape target,
            AnnotationDescription.Loadable<HookAdvice.Slot> annotation,
            AdviceType adviceType) {
        return new Mapping(annotation.load().value());
    }

    private final class Mapping implements Advice.OffsetMapping {
        private final int what;

        Mapping(int what) {
            this.what = what;
        }

        @Override
        public Target resolve(
                TypeDescription type,
                MethodDescription method,
                Assigner assigner,
                Advice.ArgumentHandler arguments,
                Sort sort) {
            CallTable.Hooked row =
                    Objects.requireNonNull(Objects.requireNonNull(table).hooked(method.getInternalName()));
            return switch (what) {
                case HookAdvice.Slot.HOOK -> new Target.ForStackManipulation(IntegerConstant.forValue(hookNumber));
                case HookAdvice.Slot.CALL -> new Target.ForStackManipulation(IntegerConstant.forValue(row.call()));
                case HookAdvice.Slot.SELF ->
                    new Target.ForStackManipulation(
                            givesObjects(row.sources().get(0), method)
                                    ? objects(method, arguments)
                                    : self(method, arguments));
                case HookAdvice.Slot.REPLACED ->
                    new Target.ForStackManipulation.Writable(LongConstant.ZERO, replace(row, method, arguments));
                default -> new Target.ForStackManipulation(read(row.sources().get(what), method, arguments, sort));
            };
        }
    }

    private static boolean givesObjects(Source source, MethodDescription method) {
        boolean hasList = false;
        for (int i = 0;
                source.kind() == Source.Kind.LISTED
                        && i < method.getParameters().size();
                i++) {
            TypeDescription type = method.getParameters().get(i).getType().asErasure();
            hasList |= type.isArray() || type.getName().equals("org.lwjgl.PointerBuffer");
        }
        return hasList;
    }

    private static StackManipulation objects(MethodDescription method, Advice.ArgumentHandler arguments) {
        List<StackManipulation> loads = new ArrayList<>();
        for (ParameterDescription parameter : method.getParameters()) {
            if (!parameter.getType().isPrimitive()) {
                loads.add(MethodVariableAccess.REFERENCE.loadFrom(arguments.argument(parameter.getOffset())));
            }
        }
        return ArrayFactory.forType(
                        TypeDescription.ForLoadedType.of(Object.class).asGenericType())
                .withValues(loads);
    }

    private static StackManipulation self(MethodDescription method, Advice.ArgumentHandler arguments) {
        for (ParameterDescription parameter : method.getParameters()) {
            if (!parameter.getType().isPrimitive()) {
                return MethodVariableAccess.REFERENCE.loadFrom(arguments.argument(parameter.getOffset()));
            }
        }
        return NullConstant.INSTANCE;
    }

    private static StackManipulation replace(
            CallTable.Hooked row, MethodDescription method, Advice.ArgumentHandler arguments) {
        if (!row.replaceable()) {
            return Removal.DOUBLE;
        }
        ParameterDescription parameter =
                method.getParameters().get(row.sources().get(1).value());
        if (!parameter.getType().represents(long.class)) {
            throw new IllegalStateException("unknown form of " + method.getInternalName());
        }
        return MethodVariableAccess.LONG.storeAt(arguments.argument(parameter.getOffset()));
    }

    private static StackManipulation read(
            Source source, MethodDescription method, Advice.ArgumentHandler arguments, Advice.OffsetMapping.Sort sort) {
        if (source.kind() == Source.Kind.CONSTANT) {
            return LongConstant.forValue(source.value());
        }
        boolean returned = source.kind() == Source.Kind.RETURNED;
        if ((returned && sort == Advice.OffsetMapping.Sort.ENTER) || givesObjects(source, method)) {
            return LongConstant.ZERO;
        }
        ParameterDescription parameter = method.getParameters()
                .get(source.value() == Source.LAST ? method.getParameters().size() - 1 : source.value());
        if (source.kind() == Source.Kind.PAIR) {
            return new Pair(arguments.argument(parameter.getOffset()));
        }
        TypeDescription type = parameter.getType().asErasure();
        return new StackManipulation.Compound(
                MethodVariableAccess.of(type).loadFrom(arguments.argument(parameter.getOffset())),
                new ToLong(type.getDescriptor(), returned));
    }

    /** Loads two neighbouring {@code int} variables as one {@code long}. */
    private static final class Pair extends StackManipulation.AbstractBase {
        private final int offset;

        Pair(int offset) {
            this.offset = offset;
        }

        @Override
        public Size apply(MethodVisitor code, Implementation.Context context) {
            code.visitVarInsn(Opcodes.ILOAD, offset);
            code.visitInsn(Opcodes.I2L);
            code.visitIntInsn(Opcodes.BIPUSH, Integer.SIZE);
            code.visitInsn(Opcodes.LSHL);
            code.visitVarInsn(Opcodes.ILOAD, offset + 1);
            code.visitMethodInsn(Opcodes.INVOKESTATIC, "java/lang/Integer", "toUnsignedLong", "(I)J", false);
            code.visitInsn(Opcodes.LOR);
            return new Size(2, 4);
        }
    }

    /** Turns the parameter on the stack into the hook's {@code long}. */
    private static final class ToLong extends StackManipulation.AbstractBase {
        private static final String MEMORY_UTIL = "org/lwjgl/system/MemoryUtil";

        private final String descriptor;
        private final boolean returned;

        ToLong(String descriptor, boolean returned) {
            this.descriptor = descriptor;
            this.returned = returned;
        }

        @Override
        public Size apply(MethodVisitor code, Implementation.Context context) {
            if (descriptor.equals("I")) {
                code.visitInsn(Opcodes.I2L);
            } else if (descriptor.startsWith("[") && returned) {
                code.visitInsn(Opcodes.ICONST_0);
                code.visitInsn(Opcodes.LALOAD);
                return new Size(1, 1);
            } else if (descriptor.startsWith("[")) {
                code.visitInsn(Opcodes.ARRAYLENGTH);
                code.visitInsn(Opcodes.I2L);
                code.visitIntInsn(
                        Opcodes.BIPUSH,
                        descriptor.equals("[S") ? 1 : descriptor.equals("[I") || descriptor.equals("[F") ? 2 : 3);
                code.visitInsn(Opcodes.LSHL);
                return new Size(1, 2);
            } else if (descriptor.startsWith("Ljava/nio/")) {
                code.visitMethodInsn(Opcodes.INVOKESTATIC, MEMORY_UTIL, "memAddress", "(" + descriptor + ")J", false);
            } else if (!descriptor.equals("J")) {
                code.visitMethodInsn(Opcodes.INVOKEINTERFACE, "org/lwjgl/system/Pointer", "address", "()J", true);
            }
            if (returned) {
                code.visitMethodInsn(Opcodes.INVOKESTATIC, MEMORY_UTIL, "memGetLong", "(J)J", false);
            }
            return descriptor.equals("J") ? Size.ZERO : new Size(1, 1);
        }
    }
}
