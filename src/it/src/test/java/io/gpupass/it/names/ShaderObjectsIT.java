package io.gpupass.it.names;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.hosts.Scenarios;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ShaderObjectsIT {
    @Test
    void graphicsStagesLeaveTheComputePipelineItsName() {
        Fork.host(ShaderObjects.class)
                .on(Driver.CONDA)
                .run()
                .totals("graphics stages")
                .assertExactly(Scenarios.FRAMES, Map.of("counter", 1));
    }
}
