package io.gpupass.vulkan;

import static io.gpupass.weave.Source.ZERO;
import static io.gpupass.weave.Source.listed;
import static io.gpupass.weave.Source.parameter;
import static io.gpupass.weave.Source.returned;

import io.gpupass.weave.CallTable;
import io.gpupass.weave.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The table of hooked calls with {@code draws=on}. It adds the draws, and what is needed to name their pipelines. */
public final class DrawHookedCalls implements CallTable {
    private static final List<String> CLASSES = List.of(
            "AMDDrawIndirectCount",
            "EXTMeshShader",
            "EXTMultiDraw",
            "HUAWEIClusterCullingShader",
            "KHRDrawIndirectCount",
            "NVMeshShader",
            "QCOMTileShading");

    private final CallTable usual = new HookedCalls();

    public static boolean hasClass(String internalName) {
        return HookedCalls.hasClass(internalName)
                || (internalName.startsWith(HookedCalls.VULKAN)
                        && CLASSES.contains(internalName.substring(HookedCalls.VULKAN.length())));
    }

    @Override
    public @Nullable Hooked hooked(String method) {
        String command = String.valueOf(functionField(method));
        return switch (command) {
            case "vkCmdClearAttachments" -> row(Call.CLEAR_ATTACHMENTS, ZERO, ZERO, ZERO);
            case "vkCmdBeginPerTileExecutionQCOM" -> row(Call.BEGIN_TILES, ZERO, ZERO, ZERO);
            case "vkCreateShaderModule" -> row(Call.CREATE_MODULE, parameter(1), returned(3), ZERO);
            case "vkDestroyShaderModule" -> row(Call.DESTROY_MODULE, parameter(1), ZERO, ZERO);
            case "vkDestroyShaderEXT" -> row(Call.DESTROY_SHADER, parameter(1), ZERO, ZERO);
            case "vkCreateShadersEXT" -> row(Call.COMPILE, listed(1), listed(2), listed(4));
            case "vkCreateGraphicsPipelines", "vkCreateComputePipelines" ->
                row(Call.COMPILE, listed(2), listed(3), listed(5));
            case "vkCreateRayTracingPipelinesKHR" -> row(Call.COMPILE, listed(3), listed(4), listed(6));
            default -> command.startsWith("vkCmdDraw") ? row(Call.DRAW, ZERO, ZERO, ZERO) : usual.hooked(method);
        };
    }

    @Override
    public @Nullable String functionField(String method) {
        return usual.functionField(method);
    }

    @Override
    public boolean needsAfter(int call) {
        return usual.needsAfter(call);
    }

    @SuppressWarnings("EnumOrdinal") // The hook's signatures may hold JDK types only.
    private static Hooked row(Call call, Source a, Source b, Source c) {
        return new Hooked(call.ordinal(), false, List.of(a, b, c));
    }
}
