package io.gpupass.vulkan.lwjgl;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.weave.LwjglJar;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.lwjgl.system.Struct;

class StructSizesTest {
    /** Each is looked for as on a device that enables nothing but an extension that defines it. */
    @Test
    void everyStructInTheJarIsFound() throws ReflectiveOperationException {
        Map<Integer, Set<String>> extensionsOfType = new HashMap<>();
        List<Class<?>> structs = new ArrayList<>();
        for (String name : LwjglJar.CLASSES.keySet()) {
            Class<?> type =
                    Class.forName(name.replace('/', '.'), false, getClass().getClassLoader());
            if (!Struct.class.isAssignableFrom(type)) {
                noteTypes(type, extensionsOfType);
            } else if (Arrays.stream(type.getDeclaredMethods())
                    .anyMatch(it -> it.getName().equals("sType$Default"))) {
                structs.add(type);
            }
        }
        List<String> missed = new ArrayList<>();
        for (Class<?> type : structs) {
            Struct<?> struct = (Struct<?>) type.getMethod("calloc").invoke(null);
            type.getMethod("sType$Default").invoke(struct);
            int sType = Native.intAt(struct.address(), 0);
            for (String extension : extensionsOfType.get(sType)) {
                if (StructSizes.of(sType, List.of(extension)) != struct.sizeof()) {
                    missed.add(type.getSimpleName() + " of " + extension);
                }
            }
            struct.free();
        }
        assertThat(structs).hasSizeGreaterThan(1000);
        // A surface's create info is never a link in a chain, and some are spelled like MacOS.
        assertThat(missed).allMatch(name -> name.contains("SurfaceCreateInfo"));
    }

    @Test
    void whatIsUnknownHasNoSize() {
        assertThat(StructSizes.of(123_456_789, List.of("VK_KHR_swapchain", "VK_NEW_thing", "", "_", "no/such.name")))
                .isZero();
    }

    /** A class of the core API has no extension name. */
    private static void noteTypes(Class<?> holder, Map<Integer, Set<String>> extensionsOfType)
            throws IllegalAccessException {
        String extension = "";
        for (Field field : holder.getDeclaredFields()) {
            if (field.getName().endsWith("_EXTENSION_NAME")) {
                extension = (String) field.get(null);
            }
        }
        for (Field field : holder.getDeclaredFields()) {
            if (field.getName().startsWith("VK_STRUCTURE_TYPE_")) {
                extensionsOfType
                        .computeIfAbsent(field.getInt(null), type -> new HashSet<>())
                        .add(extension);
            }
        }
    }
}
