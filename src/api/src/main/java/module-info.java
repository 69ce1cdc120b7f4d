/** Reads the GPU times that the gpupass agent measures. Start at {@link io.gpupass.api.GpuPass}. */
module io.gpupass.api {
    requires transitive java.management;
    requires static org.jspecify;

    exports io.gpupass.api;
}
