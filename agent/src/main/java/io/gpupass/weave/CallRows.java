package io.gpupass.weave;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A table whose constructor lists its rows. A row also stands for the method's {@code n} form and for its extensions'
 * aliases, unless these have rows of their own. A later row replaces an earlier one.
 */
@SuppressWarnings("EnumOrdinal") // The hook's signatures may hold JDK types only, and the numbers never leave this JVM.
public abstract class CallRows implements CallTable {
    private final Map<String, Hooked> rows = new HashMap<>();
    private final List<String> vendors;

    /** @param vendors the endings of the aliases, such as {@code EXT} */
    protected CallRows(String... vendors) {
        this.vendors = List.of(vendors);
    }

    @Override
    public @Nullable Hooked hooked(String method) {
        Hooked row = rows.getOrDefault(method, rows.get(withoutN(method)));
        for (String vendor : vendors) {
            if (row == null && method.endsWith(vendor)) {
                row = hooked(method.substring(0, method.length() - vendor.length()));
            }
        }
        return row;
    }

    @Override
    public boolean needsAfter(int call) {
        return false;
    }

    /** The other libraries have no overloads, and keep their function pointers elsewhere. */
    @Override
    public final @Nullable String functionField(String method) {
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

    /** Returns a row of up to three sources. The rest are zero. */
    protected static Hooked narrow(Enum<?> call, boolean replaceable, Source... sources) {
        Source[] three = {Source.ZERO, Source.ZERO, Source.ZERO};
        System.arraycopy(sources, 0, three, 0, sources.length);
        return new Hooked(call.ordinal(), replaceable, List.of(three));
    }

    /** Adds a row for the hook's {@code before} and {@code after}. */
    protected final void add(Enum<?> call, String methods, Source... sources) {
        add(narrow(call, false, sources), methods);
    }

    /** Adds a row for the hook's {@code returned}. */
    protected final void addWide(Enum<?> call, String methods, Source... sources) {
        add(Hooked.wide(call.ordinal(), sources), methods);
    }

    /** The methods have a space or a line break between them. */
    protected final void add(Hooked row, String methods) {
        for (String method : methods.replace('\n', ' ').split(" ", -1)) {
            rows.put(method, row);
        }
    }
}
