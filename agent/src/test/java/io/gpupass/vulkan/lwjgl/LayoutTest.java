package io.gpupass.vulkan.lwjgl;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Field;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.lwjgl.vulkan.VkDebugUtilsObjectNameInfoEXT;

class LayoutTest {
    private static final Set<String> CAPITALS = Set.of("KHR", "EXT", "2D", "3D");

    @Test
    void everyConstantIsLwjglsOwn() throws ReflectiveOperationException {
        Map<String, Integer> ours = new TreeMap<>();
        Map<String, Integer> theirs = new TreeMap<>();
        for (Field field : Layout.class.getDeclaredFields()) {
            if (field.getType() == int.class) {
                String[] name = field.getName().split("__", -1);
                ours.put(field.getName(), field.getInt(null));
                theirs.put(field.getName(), member(struct(name[0]), name[1].replace("_", "")));
            }
        }
        assertThat(ours).hasSizeGreaterThan(40).containsExactlyEntriesOf(theirs);
    }

    @Test
    void everyArrayIsWhereLwjglHasIt() throws ReflectiveOperationException {
        Map<String, StructArray> ours = new TreeMap<>();
        for (Field field : Layout.class.getDeclaredFields()) {
            if (field.get(null) instanceof StructArray array) {
                ours.put(field.getName(), array);
            }
        }
        // Each line has the constant, the struct, its count, its pointer, and the element's struct or its bytes.
        String arrays = """
                SUBMIT_2_WAITS SUBMIT_INFO_2 WAITSEMAPHOREINFOCOUNT PWAITSEMAPHOREINFOS SEMAPHORE_SUBMIT_INFO
                SUBMIT_2_BUFFERS SUBMIT_INFO_2 COMMANDBUFFERINFOCOUNT PCOMMANDBUFFERINFOS COMMAND_BUFFER_SUBMIT_INFO
                SUBMIT_2_SIGNALS SUBMIT_INFO_2 SIGNALSEMAPHOREINFOCOUNT PSIGNALSEMAPHOREINFOS SEMAPHORE_SUBMIT_INFO
                TIMELINE_WAITS TIMELINE_SEMAPHORE_SUBMIT_INFO WAITSEMAPHOREVALUECOUNT PWAITSEMAPHOREVALUES 8
                TIMELINE_SIGNALS TIMELINE_SEMAPHORE_SUBMIT_INFO SIGNALSEMAPHOREVALUECOUNT PSIGNALSEMAPHOREVALUES 8
                IMAGELESS_ATTACHMENTS RENDER_PASS_ATTACHMENT_BEGIN_INFO ATTACHMENTCOUNT PATTACHMENTS 8
                COLOR_ATTACHMENTS RENDERING_INFO COLORATTACHMENTCOUNT PCOLORATTACHMENTS RENDERING_ATTACHMENT_INFO
                VIEW_MASKS RENDER_PASS_MULTIVIEW_CREATE_INFO SUBPASSCOUNT PVIEWMASKS 4
                SUBPASSES_2 RENDER_PASS_CREATE_INFO_2 SUBPASSCOUNT PSUBPASSES SUBPASS_DESCRIPTION_2
                BUFFER_REGIONS COPY_BUFFER_INFO_2 REGIONCOUNT PREGIONS BUFFER_COPY_2
                IMAGE_REGIONS COPY_BUFFER_TO_IMAGE_INFO_2 REGIONCOUNT PREGIONS BUFFER_IMAGE_COPY_2
                RAY_STAGES RAY_TRACING_PIPELINE_CREATE_INFO_KHR STAGECOUNT PSTAGES PIPELINE_SHADER_STAGE_CREATE_INFO
                LIBRARIES PIPELINE_LIBRARY_CREATE_INFO_KHR LIBRARYCOUNT PLIBRARIES 8""";
        Map<String, StructArray> theirs = new TreeMap<>();
        for (String line : arrays.lines().toList()) {
            String[] words = line.split(" ", -1);
            Class<?> struct = struct(words[1]);
            int bytes = words[4].length() == 1 ? Integer.parseInt(words[4]) : member(struct(words[4]), "SIZEOF");
            theirs.put(words[0], new StructArray(member(struct, words[2]), member(struct, words[3]), bytes));
        }
        assertThat(ours).containsExactlyEntriesOf(theirs);
        assertThat(member(struct("COMMAND_BUFFER_SUBMIT_INFO"), "COMMANDBUFFER"))
                .isEqualTo(Layout.SEMAPHORE_SUBMIT_INFO__SEMAPHORE);
    }

    @Test
    void theDebugMarkersStructsMatchThoseOfDebugUtils() throws ReflectiveOperationException {
        Class<?> name = struct("DEBUG_MARKER_OBJECT_NAME_INFO_EXT");
        assertThat(member(name, "OBJECTTYPE")).isEqualTo(VkDebugUtilsObjectNameInfoEXT.OBJECTTYPE);
        assertThat(member(name, "OBJECT")).isEqualTo(VkDebugUtilsObjectNameInfoEXT.OBJECTHANDLE);
        assertThat(member(name, "POBJECTNAME")).isEqualTo(VkDebugUtilsObjectNameInfoEXT.POBJECTNAME);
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
