package io.gpupass.weave;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which methods of one graphics API are hooked, and what the hook is given of each. A subclass lists the rows in its
 * constructor. A row also stands for the method's {@code n} form and for its extensions' aliases, unless these have rows
 * of their own. A later row replaces an earlier one.
 */
@SuppressWarnings("EnumOrdinal") // The hook's signatures may hold JDK types only, and the numbers never leave this JVM.
public abstract class CallTable {
    /**
     * How one method is hooked.
     *
     * @param call the number that the hook is given, by which the API knows the call
     * @param replaceable whether the hook may return another address for the parameter of the second source
     * @param isWide whether it is for the hook's {@code returned}, which takes eight arguments in place of three
     * @param sources where each of the hook's arguments comes from. The rest are zero.
     */
    public record Hooked(int call, boolean replaceable, boolean isWide, List<Source> sources) {
        Source source(int index) {
            return index < sources.size() ? sources.get(index) : Source.ZERO;
        }
    }

    private final Map<String, Hooked> rows = new HashMap<>();
    private final List<String> vendors;

    /** @param vendors the endings of the aliases, such as {@code EXT} */
    protected CallTable(String... vendors) {
        this.vendors = List.of(vendors);
    }

    /** Returns null for a method that is not hooked. */
    public @Nullable Hooked hooked(String method) {
        Hooked row = rows.getOrDefault(method, rows.get(withoutN(method)));
        // This runs for each of LWJGL's thousands of methods, and only one that ends in a capital can be an alias.
        if (row != null || method.isEmpty() || !Character.isUpperCase(method.charAt(method.length() - 1))) {
            return row;
        }
        for (String vendor : vendors) {
            if (row == null && method.endsWith(vendor)) {
                row = hooked(method.substring(0, method.length() - vendor.length()));
            }
        }
        return row;
    }

    /**
     * Returns false if the hook needs to run only before the call, which gives shorter and quicker code. It must return false for a method that returns anything but {@code void}, {@code int} or {@code boolean}.
     */
    public boolean needsAfter(int call) {
        return false;
    }

    /**
     * Returns the name of the field from which the method reads the driver's function pointer. Only overloads that read it are
     * hooked. It is null in the other libraries, which have no overloads and keep their function pointers elsewhere.
     */
    public @Nullable String functionField(String method) {
        String name = withoutN(method);
        boolean isOpenGl = name.startsWith("gl") && !name.startsWith("glX") && !name.startsWith("glfw");
        return isOpenGl || name.startsWith("egl") || name.startsWith("vk") ? name : null;
    }

    protected static String withoutN(String method) {
        boolean isNative = method.startsWith("ngl") || method.startsWith("negl") || method.startsWith("nvk");
        return isNative ? method.substring(1) : method;
    }

    /** Gives the hook a constant as its number. */
    protected static Source number(Enum<?> constant) {
        return Source.constant(constant.ordinal());
    }

    /** Returns a row of up to three sources. */
    protected static Hooked narrow(Enum<?> call, boolean replaceable, Source... sources) {
        return new Hooked(call.ordinal(), replaceable, false, List.of(sources));
    }

    /** Adds a row for the hook's {@code before} and {@code after}. */
    protected final void add(Enum<?> call, String methods, Source... sources) {
        add(narrow(call, false, sources), methods);
    }

    /** Adds a row for the hook's {@code returned}. */
    protected final void addWide(Enum<?> call, String methods, Source... sources) {
        add(new Hooked(call.ordinal(), false, true, List.of(sources)), methods);
    }

    /** The methods have a space or a line break between them. */
    protected final void add(Hooked row, String methods) {
        for (String method : methods.replace('\n', ' ').split(" ", -1)) {
            rows.put(method, row);
        }
    }
}
