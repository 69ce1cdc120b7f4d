package io.gpupass.it.names;

import static org.lwjgl.vulkan.EXTShaderObject.vkCmdBindShadersEXT;
import static org.lwjgl.vulkan.VK10.VK_OBJECT_TYPE_PIPELINE;
import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_FRAGMENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_VERTEX_BIT;
import static org.lwjgl.vulkan.VK10.vkCmdDispatch;

import io.gpupass.it.hosts.Scenarios;
import io.gpupass.it.kit.Compute;
import io.gpupass.it.kit.Setup;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import org.lwjgl.vulkan.VkPhysicalDeviceShaderObjectFeaturesEXT;

/** Binds graphics stages as shader objects between the bind of a named compute pipeline and its dispatch. */
public final class ShaderObjects {
    private ShaderObjects() {}

    public static void main(String[] args) {
        Setup setup = Setup.vulkan13()
                .extensions("VK_EXT_shader_object")
                .edit((info, stack) -> info.pNext(VkPhysicalDeviceShaderObjectFeaturesEXT.calloc(stack)
                        .sType$Default()
                        .shaderObject(true)));
        new Scenarios(args, setup).run("graphics stages", device -> {
            Compute counter = Compute.counter(device);
            device.name(VK_OBJECT_TYPE_PIPELINE, counter.handle(), "counter");
            IntBuffer vertex = device.arena().ints(VK_SHADER_STAGE_VERTEX_BIT);
            LongBuffer none = device.arena().longs(0);
            Scenarios.frames(device, commands -> {
                device.barrier(commands);
                counter.bind(commands);
                vkCmdBindShadersEXT(commands, vertex, none);
                vkCmdBindShadersEXT(commands, new int[] {VK_SHADER_STAGE_FRAGMENT_BIT}, new long[1]);
                vkCmdDispatch(commands, 1, 1, 1);
            });
        });
    }
}
