package io.gpupass.weave;

import io.gpupass.weave.MethodWatcher.Probe;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** One class file of the program. It asks the watcher which of its methods get probes. */
final class ProbedClass extends ClassWeaver {
    private static final String SUSPEND_FUNCTION_END = "kotlin/coroutines/Continuation;)Ljava/lang/Object;";
    private static final String LATE_NATIVE = "a native method can be woven only while its class is being loaded."
            + " Start the program with -javaagent, or name the Java method that calls it";

    /** The JVM refuses a retransformation that adds or removes a method. Only these classes, which were woven while they were loaded, may therefore have wrappers for native methods. */
    private static final Set<String> WOVEN_AT_LOAD = ConcurrentHashMap.newKeySet();

    private final MethodWatcher watcher;
    private final boolean mayAddMethods;
    private List<Probe> probes = List.of();

    ProbedClass(byte[] classFile, MethodWatcher watcher, @Nullable ClassLoader loader, boolean isLoading) {
        super(classFile, new ClassReader(classFile));
        this.watcher = watcher;
        String key = className + "@" + System.identityHashCode(loader);
        if (isLoading) {
            WOVEN_AT_LOAD.add(key);
        }
        mayAddMethods = WOVEN_AT_LOAD.contains(key);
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
