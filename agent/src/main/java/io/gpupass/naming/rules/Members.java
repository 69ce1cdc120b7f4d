package io.gpupass.naming.rules;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds the fields and getters of the program's classes, of any visibility, inherited ones included. */
final class Members {
    private Members() {}

    /** Returns the field of that name, else its getter, else null. */
    static @Nullable AccessibleObject find(Class<?> type, String name) {
        for (Field field : fields(type)) {
            if (field.getName().equals(name)) {
                return field;
            }
        }
        String capitalised = Character.toUpperCase(name.charAt(0)) + name.substring(1);
        List<Method> getters = getters(type);
        for (String wanted : List.of("get" + capitalised, "is" + capitalised, name)) {
            for (Method getter : getters) {
                if (SourceNames.ofMethod(getter.getName(), getter.getModifiers())
                        .equals(wanted)) {
                    return getter;
                }
            }
        }
        return null;
    }

    /** Returns the steps that a rule could take from an object of this class, as a message lists them. */
    static Set<String> names(Class<?> type) {
        Set<String> names = new TreeSet<>();
        for (Field field : fields(type)) {
            if (!Modifier.isStatic(field.getModifiers()) && !field.getName().contains("$")) {
                names.add(field.getName());
            }
        }
        for (Method getter : getters(type)) {
            String name = SourceNames.ofMethod(getter.getName(), getter.getModifiers());
            int from = name.startsWith("get") ? 3 : name.startsWith("is") ? 2 : name.length();
            if (from < name.length()
                    && Character.isUpperCase(name.charAt(from))
                    && getter.getDeclaringClass() != Object.class) {
                names.add(Character.toLowerCase(name.charAt(from)) + name.substring(from + 1));
            }
        }
        return names;
    }

    private static List<Field> fields(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            fields.addAll(List.of(owner.getDeclaredFields()));
        }
        return fields;
    }

    private static List<Method> getters(Class<?> type) {
        List<Method> methods = new ArrayList<>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            methods.addAll(List.of(owner.getDeclaredMethods()));
        }
        methods.addAll(List.of(type.getMethods()));
        List<Method> getters = new ArrayList<>();
        for (Method method : methods) {
            if (method.getParameterCount() == 0
                    && method.getReturnType() != void.class
                    && !method.getName().equals("toString")) {
                getters.add(method);
            }
        }
        return getters;
    }
}
