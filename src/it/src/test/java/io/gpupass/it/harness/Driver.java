package io.gpupass.it.harness;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A build of lavapipe, with the validation layer from the same source. */
public enum Driver {
    SYSTEM,
    /** Newer than Debian's: it has ray tracing, and its layer checks more. */
    CONDA,
    /** The same, which the agent takes for a driver whose results can be read directly. No queue may be blocked on it. */
    DIRECT;

    List<String> jvmOptions() {
        return this == DIRECT ? List.of("-Dgpupass.test.driverId=4") : List.of();
    }

    void select(Map<String, String> environment) {
        String manifest = Built.find(prefix().resolve("share/vulkan/icd.d"), "lvp_icd*.json")
                .toString();
        environment.put("VK_ICD_FILENAMES", manifest);
        environment.put("VK_DRIVER_FILES", manifest);
        environment.put("NODEVICE_SELECT", "1");
        if (this != SYSTEM) {
            environment.put("LD_LIBRARY_PATH", prefix().resolve("lib").toString());
        }
    }

    void validate(Map<String, String> environment) {
        Path layer = Built.find(prefix().resolve("share/vulkan/explicit_layer.d"), "VkLayer_khronos_validation.json");
        environment.put("VK_LAYER_PATH", layer.getParent().toString());
        environment.put("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation");
        // The two layers turn synchronization validation on in different ways.
        if (this != SYSTEM) {
            environment.put("VK_KHRONOS_VALIDATION_VALIDATE_SYNC", "true");
        } else {
            environment.put("VK_LAYER_ENABLES", "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT");
        }
    }

    private Path prefix() {
        return this != SYSTEM ? Built.fromVariable("GPUPASS_TEST_CONDA_VULKAN") : Path.of("/usr");
    }
}
