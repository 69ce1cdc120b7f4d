package io.gpupass.vulkan.lwjgl;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Field;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class LayoutTest {
    private static final Set<String> CAPITALS = Set.of("KHR", "EXT", "2D", "3D");

    @Test
    void everyConstantIsLwjglsOwn() throws ReflectiveOperationException {
        Map<String, Integer> ours = new TreeMap<>();
        Map<String, Integer> theirs = new TreeMap<>();
        for (Field field : Layout.class.getDeclaredFields()) {
            if (!field.isSynthetic()) {
                String[] name = field.getName().split("__", -1);
                ours.put(field.getName(), field.getInt(null));
                theirs.put(field.getName(), member(struct(name[0]), name[1].replace("_", "")));
            }
        }
        assertThat(ours).hasSizeGreaterThan(50).containsExactlyEntriesOf(theirs);
    }

    @Test
    void theDebugMarkersStructsMatchThoseOfDebugUtils() throws ReflectiveOperationException {
        Class<?> name = struct("DEBUG_MARKER_OBJECT_NAME_INFO_EXT");
        assertThat(member(name, "OBJECTTYPE")).isEqualTo(Layout.DEBUG_UTILS_OBJECT_NAME_INFO_EXT__OBJECT_TYPE);
        assertThat(member(name, "OBJECT")).isEqualTo(Layout.DEBUG_UTILS_OBJECT_NAME_INFO_EXT__OBJECT_HANDLE);
        assertThat(member(name, "POBJECTNAME")).isEqualTo(Layout.DEBUG_UTILS_OBJECT_NAME_INFO_EXT__P_OBJECT_NAME);
        assertThat(member(struct("DEBUG_MARKER_MARKER_INFO_EXT"), "PMARKERNAME"))
                .isEqualTo(Layout.DEBUG_UTILS_LABEL_EXT__P_LABEL_NAME);
    }

    private static int member(Class<?> struct, String name) throws ReflectiveOperationException {
        return struct.getField(name).getInt(null);
    }

    private static Class<?> struct(String words) throws ClassNotFoundException {
        StringBuilder name = new StringBuilder("org.lwjgl.vulkan.Vk");
        for (String word : words.split("_", -1)) {
            name.append(
                    CAPITALS.contains(word)
                            ? word
                            : word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT));
        }
        return Class.forName(name.toString());
    }
}
