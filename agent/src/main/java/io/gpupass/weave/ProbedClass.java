package io.gpupass.weave;

import io.gpupass.weave.MethodWatcher.Probe;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** One class file of the program. As a visitor it asks the watcher which of its methods get probes. */
final class ProbedClass extends ClassVisitor {
    private static final int MAJOR_VERSION_OFFSET = 6;
    private static final String SUSPEND_FUNCTION_END = "kotlin/coroutines/Continuation;)Ljava/lang/Object;";
    private static final String LATE_NATIVE = "a native method can be woven only while its class is being loaded."
            + " Start the program with -javaagent, or name the Java method that calls it";

    private final ClassReader reader;
    private final MethodWatcher watcher;
    private final boolean mayAddMethods;

    /** By a method's name followed by its descriptor. */
    private final Map<String, List<Probe>> chosen = new HashMap<>();

    ProbedClass(byte[] classFile, MethodWatcher watcher, boolean mayAddMethods) {
        super(Opcodes.ASM9);
        reader = new ClassReader(classFile);
        this.watcher = watcher;
        this.mayAddMethods = mayAddMethods;
    }

    /** Returns null if no method was chosen. */
    byte @Nullable [] weave(int hookNumber) {
        reader.accept(this, ClassReader.SKIP_CODE);
        if (chosen.isEmpty()) {
            return null;
        }
        boolean hasStackMap = reader.readUnsignedShort(MAJOR_VERSION_OFFSET) >= Opcodes.V1_6;
        ClassWriter writer = new ClassWriter(reader, 0);
        ClassVisitor probing = new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String type, @Nullable String signature, String @Nullable [] exceptions) {
                MethodVisitor code = super.visitMethod(access, name, type, signature, exceptions);
                List<Probe> probes = chosen.get(name.concat(type));
                return probes == null ? code : new ProbedMethod(code, probes, hookNumber, access, type, hasStackMap);
            }
        };
        reader.accept(new NativeWrappers(probing, chosen.keySet()), 0);
        return writer.toByteArray();
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String @Nullable [] exceptions) {
        if (name.startsWith("<") || (access & Opcodes.ACC_SYNTHETIC) != 0) {
            return null;
        }
        String owner = reader.getClassName();
        List<Probe> probes = watcher.probes(new MethodWatcher.Declared(
                owner, name, access, Type.getArgumentCount(descriptor), descriptor.endsWith(SUSPEND_FUNCTION_END)));
        if (probes.isEmpty()) {
            return null;
        }
        if ((access & Opcodes.ACC_NATIVE) != 0 && !mayAddMethods) {
            watcher.cannotWeave(owner, name, LATE_NATIVE);
        } else {
            chosen.put(name.concat(descriptor), probes);
        }
        return null;
    }
}
