package io.gpupass.weave;

import io.gpupass.weave.MethodWatcher.Probe;
import java.util.List;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/** One class file of the program. It asks the watcher which of its methods get probes. */
final class ProbedClass extends ClassWeaver {
    private static final String SUSPEND_FUNCTION_END = "kotlin/coroutines/Continuation;)Ljava/lang/Object;";
    private static final String LATE_NATIVE = "a native method can be woven only while its class is being loaded."
            + " Start the program with -javaagent, or name the Java method that calls it";

    private final MethodWatcher watcher;
    private final boolean mayAddMethods;
    private List<Probe> probes = List.of();

    ProbedClass(byte[] classFile, MethodWatcher watcher, boolean mayAddMethods) {
        super(new ClassReader(classFile));
        this.watcher = watcher;
        this.mayAddMethods = mayAddMethods;
    }

    @Override
    boolean choose(int access, String name, String descriptor) {
        if (name.startsWith("<") || (access & Opcodes.ACC_SYNTHETIC) != 0) {
            return false;
        }
        probes = watcher.probes(new MethodWatcher.Declared(
                className, name, access, Type.getArgumentCount(descriptor), descriptor.endsWith(SUSPEND_FUNCTION_END)));
        if (!probes.isEmpty() && (access & Opcodes.ACC_NATIVE) != 0 && !mayAddMethods) {
            watcher.cannotWeave(className, name, LATE_NATIVE);
            return false;
        }
        return !probes.isEmpty();
    }

    @Override
    MethodVisitor wrap(MethodVisitor next, int access, String name, String descriptor) {
        return new ProbedMethod(next, watcher, probes, access, descriptor, majorVersion >= Opcodes.V1_6);
    }
}
