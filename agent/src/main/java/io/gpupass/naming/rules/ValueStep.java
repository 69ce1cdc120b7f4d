package io.gpupass.naming.rules;

import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One name in a rule's value, such as {@code mesh}. It is looked up once in each class that it meets. */
final class ValueStep extends ClassValue<ValueStep.Getter> {
    /**
     * Reads the step from objects of one class. The handles are null if the class has no such member.
     *
     * @param type the letter of the member's descriptor
     * @param primitive returns a {@code long} or a {@code double} without boxing it; null if the member is an object
     * @param failure why the member could not be looked up, or empty
     */
    record Getter(
            char type,
            @Nullable MethodHandle object,
            @Nullable MethodHandle primitive,
            String failure) {}

    final String name;

    private final Instrumentation instrumentation;

    ValueStep(String name, Instrumentation instrumentation) {
        this.name = name;
        this.instrumentation = instrumentation;
    }

    @Override
    protected Getter computeValue(Class<?> type) {
        try {
            AccessibleObject member = Members.find(type, name);
            return member == null ? new Getter('L', null, null, "") : getter(handle(member));
        } catch (IllegalAccessException | RuntimeException | LinkageError e) {
            return new Getter('L', null, null, e.toString());
        }
    }

    private MethodHandle handle(AccessibleObject member) throws IllegalAccessException {
        Class<?> owner = ((Member) member).getDeclaringClass();
        if (!member.trySetAccessible()) {
            // The package is opened to the agent's module alone, so the program gains nothing.
            Map<String, Set<Module>> opens = Map.of(owner.getPackageName(), Set.of(ValueStep.class.getModule()));
            instrumentation.redefineModule(owner.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
            member.setAccessible(true);
        }
        MethodHandle handle = member instanceof Field field
                ? MethodHandles.lookup().unreflectGetter(field)
                : MethodHandles.lookup().unreflect((Method) member);
        // The properties of a Kotlin object are static fields.
        return Modifier.isStatic(((Member) member).getModifiers())
                ? MethodHandles.dropArguments(handle, 0, Object.class)
                : handle;
    }

    private static Getter getter(MethodHandle handle) {
        Class<?> result = handle.type().returnType();
        MethodHandle object = handle.asType(MethodType.methodType(Object.class, Object.class));
        if (!result.isPrimitive()) {
            return new Getter('L', object, null, "");
        }
        Class<?> wide = result == float.class || result == double.class ? double.class : long.class;
        MethodHandle primitive = MethodHandles.explicitCastArguments(handle, MethodType.methodType(wide, Object.class));
        return new Getter(result.descriptorString().charAt(0), object, primitive, "");
    }
}
