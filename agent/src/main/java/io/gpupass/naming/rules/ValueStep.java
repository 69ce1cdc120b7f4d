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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One name in a rule's value, such as {@code mesh}. It is looked up once in each class that it meets. */
final class ValueStep extends ClassValue<ValueStep.Getter> {
    /**
     * Reads the step from objects of one class.
     *
     * @param type the letter of the member's descriptor, with {@code L} for any object
     * @param handle returns an object or, without boxing, the bits of a primitive. It is null if there is no such member.
     * @param failure why the member could not be looked up, or empty
     */
    record Getter(char type, @Nullable MethodHandle handle, String failure) {}

    final String name;
    private final Instrumentation instrumentation;

    ValueStep(String name, Instrumentation instrumentation) {
        this.name = name;
        this.instrumentation = instrumentation;
    }

    /** Returns the steps that a rule could take from an object of this class, as a message lists them. */
    static Set<String> namesIn(Class<?> type) {
        Set<String> names = new TreeSet<>();
        members(type, true).forEach((key, member) -> {
            if (member instanceof Field && !Modifier.isStatic(member.getModifiers()) && !key.contains("$")) {
                names.add(key);
            } else if (key.matches("(get|is)\\p{Lu}.*\\(\\)") && member.getDeclaringClass() != Object.class) {
                String property = key.replaceAll("^(get|is)|\\(\\)", "");
                names.add(Character.toLowerCase(property.charAt(0)) + property.substring(1));
            }
        });
        return names;
    }

    @Override
    protected Getter computeValue(Class<?> type) {
        try {
            // Listing the methods loads every class that they name, and fails if the program lacks an optional one.
            Map<String, Member> members = members(type, !members(type, false).containsKey(name));
            String capitalised = Character.toUpperCase(name.charAt(0)) + name.substring(1) + "()";
            for (String key : List.of(name, "get" + capitalised, "is" + capitalised, name + "()")) {
                Member member = members.get(key);
                if (member != null) {
                    return getter(open(member));
                }
            }
            return new Getter('L', null, "");
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            return new Getter('L', null, e.toString());
        }
    }

    /** Returns the fields as {@code name} and the getters as {@code name()}, of any visibility, inherited ones included. */
    private static Map<String, Member> members(Class<?> type, boolean withGetters) {
        Map<String, Member> members = new HashMap<>();
        List<Method> methods = new ArrayList<>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                members.putIfAbsent(field.getName(), field);
            }
            methods.addAll(withGetters ? List.of(owner.getDeclaredMethods()) : List.of());
        }
        methods.addAll(withGetters ? List.of(type.getMethods()) : List.of());
        for (Method method : methods) {
            if (method.getParameterCount() == 0 && method.getReturnType() != void.class) {
                members.putIfAbsent(SourceNames.ofMethod(method.getName(), method.getModifiers()) + "()", method);
            }
        }
        members.remove("toString()");
        return members;
    }

    private MethodHandle open(Member member) throws IllegalAccessException {
        Class<?> owner = member.getDeclaringClass();
        if (!((AccessibleObject) member).trySetAccessible()) {
            // The package is opened to the agent's module alone, so the program gains nothing.
            Map<String, Set<Module>> opens = Map.of(owner.getPackageName(), Set.of(ValueStep.class.getModule()));
            instrumentation.redefineModule(owner.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
            ((AccessibleObject) member).setAccessible(true);
        }
        MethodHandle handle = member instanceof Field field
                ? MethodHandles.lookup().unreflectGetter(field)
                : MethodHandles.lookup().unreflect((Method) member);
        // The properties of a Kotlin object are static fields.
        return Modifier.isStatic(member.getModifiers()) ? MethodHandles.dropArguments(handle, 0, Object.class) : handle;
    }

    private static Getter getter(MethodHandle member) throws ReflectiveOperationException {
        Class<?> result = member.type().returnType();
        MethodHandle handle = member;
        if (result == float.class || result == double.class) {
            MethodHandle toBits = MethodHandles.lookup()
                    .findStatic(Double.class, "doubleToRawLongBits", MethodType.methodType(long.class, double.class));
            handle = MethodHandles.filterReturnValue(member, toBits.asType(MethodType.methodType(long.class, result)));
        }
        MethodType general = MethodType.methodType(result.isPrimitive() ? long.class : Object.class, Object.class);
        char letter = result.isPrimitive() ? result.descriptorString().charAt(0) : 'L';
        return new Getter(letter, MethodHandles.explicitCastArguments(handle, general), "");
    }
}
