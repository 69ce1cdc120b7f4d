package io.gpupass.it;

import static io.gpupass.it.hosts.Scenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import io.gpupass.it.hosts.Transfers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;

/** Copies, blits, fills, clears and resolves. */
class TransfersIT extends OnBothDrivers {
    private static Output output;

    @BeforeParameterizedClassInvocation
    static void fork(Driver driver) {
        output = Fork.host(Transfers.class).on(driver).run();
    }

    @Test
    void everyCommandIsATransferPass() {
        List<String> commands = List.of(output.fact("commands").split(","));
        Map<String, Integer> expected = new HashMap<>(Map.of("main", 1));
        commands.forEach(command -> expected.put(command, 1));
        Report totals = output.totals("each").assertExactly(FRAMES, expected);
        assertThat(commands)
                .hasSize(22)
                .extracting(command -> totals.entry(command).text("kind"))
                .containsOnly("transfer");
    }

    @Test
    void transfersUnderOneNameMergeAndAClearInsideAPassIsNone() {
        output.totals("merged").assertExactly(FRAMES, Map.of("all", 1, "main", 1));
    }
}
