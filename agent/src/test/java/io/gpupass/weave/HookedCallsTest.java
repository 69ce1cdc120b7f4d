package io.gpupass.weave;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.vulkan.Call;
import io.gpupass.vulkan.HookedCalls;
import io.gpupass.weave.LwjglJar.Method;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import net.bytebuddy.jar.asm.ClassReader;
import org.junit.jupiter.api.Test;
import org.lwjgl.vulkan.VkBlitImageInfo2;
import org.lwjgl.vulkan.VkCopyBufferInfo2;
import org.lwjgl.vulkan.VkCopyBufferToImageInfo2;
import org.lwjgl.vulkan.VkCopyImageInfo2;
import org.lwjgl.vulkan.VkCopyImageToBufferInfo2;
import org.lwjgl.vulkan.VkResolveImageInfo2;

/** Holds the table to the LWJGL that the agent is built with. */
class HookedCallsTest {
    private static final HookedCalls TABLE = new HookedCalls(true, true, true);

    /** Commands that only set state, or that stand inside a render pass. */
    private static final String NO_WORK =
            "vkCmd(Set|Bind|Push|Draw|Begin|End|Wait|Reset|Insert|DebugMarker|PipelineBarrier|ClearAttachments|Write(Timestamp|BufferMarker|Marker)|Control).*";

    private static final String UNTIMED_WORK = """
            vkCmdConvertCooperativeVectorMatrixNV vkCmdCopyGpaSessionResultsAMD vkCmdCopyQueryPoolResults
            vkCmdCopyQueryPoolResultsToMemoryKHR vkCmdCopyTensorARM vkCmdDecodeVideoKHR vkCmdDispatchDataGraphARM
            vkCmdDispatchGraphAMDX vkCmdDispatchGraphIndirectAMDX vkCmdDispatchGraphIndirectCountAMDX
            vkCmdDispatchTileQCOM vkCmdEncodeVideoKHR vkCmdInitializeGraphScratchMemoryAMDX
            vkCmdOpticalFlowExecuteNV vkCmdSubpassShadingHUAWEI vkCmdUpdatePipelineIndirectBufferNV
            vkCmdWriteAccelerationStructuresPropertiesKHR vkCmdWriteAccelerationStructuresPropertiesNV
            vkCmdWriteMicromapsPropertiesEXT""";

    @Test
    void countedCallsAreWovenOnlyOnRequest() {
        List<String> draws = LwjglJar.CALLEES.keySet().stream()
                .map(Method::name)
                .filter(name -> name.matches(
                        "n?vk(CmdDraw.*|CmdBindDescriptorSets.*|CmdPushDescriptorSet.*|CreateImage|CreateBuffer)"))
                .toList();
        assertThat(draws)
                .hasSizeGreaterThan(25)
                .allMatch(name -> TABLE.hooked(name) != null)
                .allMatch(name -> new HookedCalls(false, false, false).hooked(name) == null);
    }

    @Test
    void whatOnlyMemoryNeedsIsWovenOnlyOnRequest() {
        HookedCalls without = new HookedCalls(true, true, false);
        assertThat(List.of("nvkAllocateMemory", "nvkBindBufferMemory2KHR", "nvkDestroyQueryPool", "nvmaFreeMemory"))
                .allMatch(name -> TABLE.hooked(name) != null && without.hooked(name) == null);
        assertThat(without.hasClass(HookedCalls.VULKAN + "KHRBindMemory2")).isFalse();
    }

    @Test
    void everyClassWithAHookedCommandIsListed() {
        assertThat(inTable().map(Method::owner).distinct()).isNotEmpty().allMatch(TABLE::hasClass);
    }

    @Test
    @SuppressWarnings("EnumOrdinal") // The table numbers the calls by their ordinals.
    void everyKindOfCallHasACommand() {
        Set<Call> unused = EnumSet.allOf(Call.class);
        inTable()
                .forEach(method ->
                        unused.remove(Call.values()[TABLE.hooked(method.name()).call()]));
        unused.removeIf(call -> call.name().startsWith("VMA_")); // VMA is in another jar.
        assertThat(unused).containsExactly(Call.UNLOAD);
    }

    @Test
    void everyOverloadMeetsOneHookAndThatIsWhereTheDriverIsCalled() {
        Set<Method> hooked = new HashSet<>();
        inTable().map(Method::owner).distinct().forEach(owner -> {
            for (String method : DriverCalls.in(new ClassReader(LwjglJar.CLASSES.get(owner)), TABLE)) {
                int split = method.indexOf('(');
                hooked.add(new Method(owner, method.substring(0, split), method.substring(split)));
            }
        });
        assertThat(inTable().filter(method -> hooksOnTheWay(method, hooked) != 1))
                .isEmpty();
        assertThat(inTable().filter(HookedCallsTest::callsDriver)).containsExactlyInAnyOrderElementsOf(hooked);
    }

    @Test
    void aNewerLwjglBringsNoWorkThatGoesUnnoticed() {
        Stream<String> unhooked = LwjglJar.CALLEES.keySet().stream()
                .map(Method::name)
                .filter(name -> name.startsWith("vkCmd") && TABLE.hooked(name) == null && !name.matches(NO_WORK))
                .distinct()
                .sorted();
        assertThat(unhooked).containsExactly(UNTIMED_WORK.split("\\s+"));
    }

    @Test
    void destinationsInStructsAreAtLwjglsOffsets() {
        Map<String, Integer> offsets = Map.of(
                "vkCmdCopyBuffer2", VkCopyBufferInfo2.DSTBUFFER,
                "vkCmdCopyImageToBuffer2", VkCopyImageToBufferInfo2.DSTBUFFER,
                "vkCmdCopyBufferToImage2", VkCopyBufferToImageInfo2.DSTIMAGE,
                "vkCmdCopyImage2", VkCopyImageInfo2.DSTIMAGE,
                "vkCmdBlitImage2", VkBlitImageInfo2.DSTIMAGE,
                "vkCmdResolveImage2", VkResolveImageInfo2.DSTIMAGE);
        offsets.forEach((command, offset) -> assertThat(new HookedCalls(false, false, false)
                        .hooked(command)
                        .sources()
                        .get(1))
                .as(command)
                .isEqualTo(Source.constant(offset)));
    }

    private static Stream<Method> inTable() {
        return LwjglJar.CALLEES.keySet().stream().filter(method -> TABLE.hooked(method.name()) != null);
    }

    private static boolean callsDriver(Method method) {
        return LwjglJar.CALLEES.get(method).stream()
                .anyMatch(callee -> callee.owner().equals("org/lwjgl/system/JNI"));
    }

    private static int hooksOnTheWay(Method method, Set<Method> hooked) {
        return (hooked.contains(method) ? 1 : 0)
                + LwjglJar.CALLEES.getOrDefault(method, List.of()).stream()
                        .mapToInt(callee -> hooksOnTheWay(callee, hooked))
                        .sum();
    }
}
