package io.gpupass.weave;

import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.method.ParameterDescription;
import net.bytebuddy.description.method.ParameterList;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.scaffold.TypeInitializer;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.auxiliary.AuxiliaryType;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import net.bytebuddy.pool.TypePool;
import org.jspecify.annotations.Nullable;

/**
 * Applies the advice to one class file. Methods are described from their descriptors alone, so nothing is asked of
 * the host's class loader, and Byte Buddy's type builder, which is slow to start, is never loaded.
 */
final class Weaver {
    private static final int MAJOR_VERSION_OFFSET = 6;

    private final HookArguments arguments = new HookArguments();
    private final Advice around = read(HookAdvice.class);
    private final Advice beginOnly = read(HookAdvice.BeginOnly.class);
    private @Nullable Advice wide;

    private Advice read(Class<?> code) {
        byte[] classFile = HookClass.readRenamed(code.getName());
        return Advice.withCustomMapping()
                .bind(arguments)
                .to(code, ClassFileLocator.Simple.of(code.getName(), classFile));
    }

    private Advice adviceFor(CallTable table, String method) {
        CallTable.Hooked row = Objects.requireNonNull(table.hooked(method));
        if (!row.isWide()) {
            return table.needsAfter(row.call()) ? around : beginOnly;
        }
        // Most runs have no such row, and are spared the time that it takes to read this advice.
        if (wide == null) {
            wide = read(HookAdvice.Wide.class);
        }
        return wide;
    }

    /** Returns null if the class has nothing to hook. It may hold the hooks of other tables, and this one goes around them. */
    synchronized byte @Nullable [] weave(byte[] classFile, CallTable table, int hookNumber) {
        ClassReader reader = new ClassReader(classFile);
        Set<String> hooked = DriverCalls.in(reader, table);
        if (hooked.isEmpty()) {
            return null;
        }
        arguments.use(table, hookNumber);
        TypeDescription type = describe(Type.getObjectType(reader.getClassName()));
        Implementation.Context context = Implementation.Context.Disabled.Factory.INSTANCE.make(
                type,
                new AuxiliaryType.NamingStrategy.Suffixing("unused"),
                TypeInitializer.None.INSTANCE,
                ClassFileVersion.ofMinorMajor(reader.readUnsignedShort(MAJOR_VERSION_OFFSET)),
                ClassFileVersion.JAVA_V8,
                Implementation.Context.FrameGeneration.GENERATE);
        ClassWriter writer = new ClassWriter(reader, 0);
        ClassVisitor advising = new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(
                    int access,
                    String name,
                    String descriptor,
                    @Nullable String signature,
                    String @Nullable [] exceptions) {
                MethodVisitor code = super.visitMethod(access, name, descriptor, signature, exceptions);
                if (!hooked.contains(name.concat(descriptor))) {
                    return code;
                }
                MethodDescription method = describe(type, access, name, descriptor);
                return adviceFor(table, name).wrap(type, method, code, context, TypePool.Empty.INSTANCE, 0, 0);
            }
        };
        reader.accept(new NativeWrappers(advising, hooked), 0);
        return writer.toByteArray();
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
