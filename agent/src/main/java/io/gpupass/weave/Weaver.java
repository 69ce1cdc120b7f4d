package io.gpupass.weave;

import io.gpupass.weave.HookAdvice.Slot;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.description.annotation.AnnotationDescription;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.method.ParameterDescription;
import net.bytebuddy.description.method.ParameterList;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.scaffold.TypeInitializer;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.auxiliary.AuxiliaryType;
import net.bytebuddy.implementation.bytecode.StackManipulation;
import net.bytebuddy.implementation.bytecode.assign.Assigner;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import net.bytebuddy.pool.TypePool;
import org.jspecify.annotations.Nullable;

/**
 * Applies the advice to one class file. Methods are described from their descriptors alone, so nothing is asked of
 * the host's class loader, and Byte Buddy's type builder, which is slow to start, is never loaded.
 */
final class Weaver implements Advice.OffsetMapping.Factory<Slot> {
    private final Advice around = read(HookAdvice.BeforeCall.class, HookAdvice.AfterCall.class);
    private final Advice beforeOnly = read(HookAdvice.BeforeCall.class);
    private @Nullable Advice wide;

    /** Those of the method that is being woven. This object's lock guards them. */
    private @Nullable HookArguments arguments;

    /** Returns the same array if the class has nothing to hook. It may hold the hooks of other tables, and this one goes around them. */
    synchronized byte[] weave(byte[] classFile, CallTable table, int hookNumber) {
        ClassReader reader = new ClassReader(classFile);
        Set<String> hooked = DriverCalls.in(reader, table);
        if (hooked.isEmpty()) {
            return classFile;
        }
        return new ClassWeaver(classFile, reader) {
            private final TypeDescription type = describe(Type.getObjectType(className));
            private final Implementation.Context context = Implementation.Context.Disabled.Factory.INSTANCE.make(
                    type,
                    new AuxiliaryType.NamingStrategy.Suffixing("unused"),
                    TypeInitializer.None.INSTANCE,
                    ClassFileVersion.ofMinorMajor(majorVersion),
                    ClassFileVersion.JAVA_V8,
                    Implementation.Context.FrameGeneration.GENERATE);

            @Override
            boolean choose(int access, String name, String descriptor) {
                return hooked.contains(name.concat(descriptor));
            }

            @Override
            MethodVisitor wrap(MethodVisitor next, int access, String name, String descriptor) {
                CallTable.Hooked row = Objects.requireNonNull(table.hooked(name));
                arguments = new HookArguments(hookNumber, row, descriptor);
                Advice advice = row.isWide() ? wide() : table.needsAfter(row.call()) ? around : beforeOnly;
                return advice.wrap(
                        type, describe(type, access, name, descriptor), next, context, TypePool.Empty.INSTANCE, 0, 0);
            }
        }.weave();
    }

    /** Most runs have no wide row, and are spared the time that it takes to read this advice. */
    private Advice wide() {
        if (wide == null) {
            wide = read(HookAdvice.Wide.class);
        }
        return wide;
    }

    /** Takes one class, or one for before the call and one for after it. */
    private Advice read(Class<?>... code) {
        Map<String, byte[]> renamed = new HashMap<>();
        for (Class<?> type : code) {
            renamed.put(type.getName(), HookClass.readRenamed(type.getName(), ClassReader.SKIP_DEBUG));
        }
        ClassFileLocator files = new ClassFileLocator.Simple(renamed);
        Advice.WithCustomMapping mapping = Advice.withCustomMapping().bind(this);
        Advice advice = code.length == 1 ? mapping.to(code[0], files) : mapping.to(code[0], code[1], files);
        return advice.withExceptionHandler(new KeepFault());
    }

    @Override
    public Class<Slot> getAnnotationType() {
        return Slot.class;
    }

    @Override
    public Advice.OffsetMapping make(
            ParameterDescription.InDefinedShape parameter, AnnotationDescription.Loadable<Slot> slot, AdviceType type) {
        return new SlotCode(
                slot.load().value(), parameter.getDeclaringMethod().getName().equals("exit"));
    }

    /** Stands in the advice wherever that reads or writes one of its slots. */
    private final class SlotCode extends StackManipulation.AbstractBase implements Advice.OffsetMapping {
        private final int slot;
        private final boolean afterCall;

        SlotCode(int slot, boolean afterCall) {
            this.slot = slot;
            this.afterCall = afterCall;
        }

        @Override
        public Target resolve(
                TypeDescription type, MethodDescription method, Assigner types, Advice.ArgumentHandler all, Sort sort) {
            return new Target.ForStackManipulation.Writable(this, this);
        }

        @Override
        public Size apply(MethodVisitor code, Implementation.Context context) {
            Objects.requireNonNull(arguments).write(code, slot, afterCall);
            return new Size(0, HookArguments.MAX_STACK);
        }
    }

    /** Handles what the advice throws. It writes a field, because with a full stack it could not call a method. */
    private static final class KeepFault extends StackManipulation.AbstractBase {
        @Override
        public Size apply(MethodVisitor code, Implementation.Context context) {
            code.visitFieldInsn(Opcodes.PUTSTATIC, HookClass.NAME, "missed", "Ljava/lang/Throwable;");
            return new Size(-1, 0);
        }
    }

    private static MethodDescription describe(TypeDescription owner, int access, String name, String descriptor) {
        List<ParameterDescription.Token> parameters = new ArrayList<>();
        for (Type parameter : Type.getArgumentTypes(descriptor)) {
            parameters.add(new ParameterDescription.Token(describe(parameter).asGenericType()));
        }
        // The advice takes the result as an int, which is what a boolean is to the JVM.
        Type returned = Type.getReturnType(descriptor);
        TypeDescription.Generic result = describe(returned.equals(Type.BOOLEAN_TYPE) ? Type.INT_TYPE : returned)
                .asGenericType();
        return new Described(owner, name, access, result, parameters);
    }

    private static TypeDescription describe(Type type) {
        return switch (type.getSort()) {
            case Type.OBJECT -> new Named(type.getClassName());
            case Type.ARRAY ->
                TypeDescription.ArrayProjection.of(describe(type.getElementType()), type.getDimensions());
            default ->
                TypeDescription.ForLoadedType.of(
                        MethodType.fromMethodDescriptorString("()".concat(type.getDescriptor()), null)
                                .returnType());
        };
    }

    /** Caches a method's parameters and stack size, which the advice asks for at every instruction. */
    private static final class Described extends MethodDescription.Latent {
        private final ParameterList<ParameterDescription.InDefinedShape> parameters;
        private final int stackSize;

        Described(
                TypeDescription owner,
                String name,
                int access,
                TypeDescription.Generic result,
                List<ParameterDescription.Token> tokens) {
            super(owner, name, access, List.of(), result, tokens, List.of(), List.of(), null, null);
            parameters = new ParameterList.Explicit<>(new ArrayList<>(super.getParameters()));
            stackSize = super.getStackSize();
        }

        @Override
        public ParameterList<ParameterDescription.InDefinedShape> getParameters() {
            return parameters;
        }

        @Override
        public int getStackSize() {
            return stackSize;
        }
    }

    /** A class of which only the name is known. */
    private static final class Named extends TypeDescription.Latent {
        Named(String name) {
            super(name, Opcodes.ACC_PUBLIC, null, List.of());
        }

        @Override
        public @Nullable TypeDescription getDeclaringType() {
            return null;
        }
    }
}
