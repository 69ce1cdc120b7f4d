package io.gpupass.demo.vulkan;

import java.util.List;

/** Tells the scripts whether Vulkan works here: prints the device that the demo would use, or why there is none. */
public final class Probe {
    private Probe() {}

    public static void main(String[] args) {
        Instance.reserveStack();
        try (Instance instance = new Instance(List.of(), false)) {
            System.out.println(Adapter.best(instance, adapter -> true).name());
        } catch (Failure e) {
            System.out.println(e.getMessage());
            System.exit(1);
        }
    }
}
