package io.gpupass.vulkan.lwjgl;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.lwjgl.vulkan.VK11;
import org.lwjgl.vulkan.VK12;

/** Finds a struct's size from its {@code sType} in the host's own LWJGL, which has every struct that the host can use. */
final class StructSizes {
    private static final String CONSTANT = "VK_STRUCTURE_TYPE_";

    /** Most words of a class name are capitalised. Up to this many may instead be spelled like {@code ASTC} or {@code 2d}. */
    private static final int MAX_UNUSUAL_WORDS = 3;

    private StructSizes() {}

    /** Returns the size in bytes, or zero if it is not known. {@code extensions} are those that the device enables. */
    static int of(int type, List<String> extensions) {
        if (type == VK11.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2) {
            return Layout.PHYSICAL_DEVICE_FEATURES_2__SIZEOF;
        }
        if (type == VK12.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES) {
            return Layout.PHYSICAL_DEVICE_VULKAN_12_FEATURES__SIZEOF;
        }
        List<@Nullable Class<?>> holders = new ArrayList<>();
        for (String version : List.of("VK11", "VK12", "VK13", "VK14", "VK10")) {
            holders.add(load(version));
        }
        for (String extension : extensions) {
            holders.add(find("", extension.split("_", -1), 1, MAX_UNUSUAL_WORDS));
        }
        try {
            for (Class<?> holder : holders) {
                for (Field field : holder == null ? new Field[0] : holder.getDeclaredFields()) {
                    if (field.getName().startsWith(CONSTANT) && field.getInt(null) == type) {
                        String[] words =
                                field.getName().substring(CONSTANT.length()).split("_", -1);
                        Class<?> struct = find("Vk", words, 0, MAX_UNUSUAL_WORDS);
                        if (struct != null) {
                            return struct.getField("SIZEOF").getInt(null);
                        }
                    }
                }
            }
            return 0;
        } catch (ReflectiveOperationException e) {
            return 0;
        }
    }

    private static @Nullable Class<?> find(String prefix, String[] words, int index, int unusual) {
        if (index == words.length) {
            return load(prefix);
        }
        String upper = words[index].toUpperCase(Locale.ROOT);
        int letter = 0;
        while (letter < upper.length() - 1 && Character.isDigit(upper.charAt(letter))) {
            letter++;
        }
        int split = Math.min(letter + 1, upper.length());
        String camel = upper.substring(0, split).concat(upper.substring(split).toLowerCase(Locale.ROOT));
        Class<?> found = find(prefix.concat(camel), words, index + 1, unusual);
        for (String spelling : List.of(upper, upper.toLowerCase(Locale.ROOT))) {
            boolean possible = !spelling.equals(camel) && (letter > 0 || spelling.equals(upper));
            if (found == null && unusual > 0 && possible) {
                found = find(prefix.concat(spelling), words, index + 1, unusual - 1);
            }
        }
        return found;
    }

    private static @Nullable Class<?> load(String simpleName) {
        try {
            return Class.forName("org.lwjgl.vulkan.".concat(simpleName), false, StructSizes.class.getClassLoader());
        } catch (ClassNotFoundException | NoClassDefFoundError e) {
            return null;
        }
    }
}
