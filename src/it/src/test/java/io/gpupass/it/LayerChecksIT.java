package io.gpupass.it;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.hosts.Medley;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The layer's further checks warn of the hosts too, so the agent is held to the messages of a run without it. */
class LayerChecksIT {
    private static final Pattern MESSAGE_ID = Pattern.compile("Validation [A-Za-z ]+: \\[ (\\S+) ]");

    @TempDir
    Path directory;

    @Test
    void bestPracticesWithThoseForNvidia() throws IOException {
        Map<String, Long> bare = assertNothingAdded(
                List.of(Driver.CONDA, Driver.DIRECT), "VK_KHRONOS_VALIDATION_VALIDATE_BEST_PRACTICES", "true");

        assertThat(bare).containsKey("BestPractices-NVIDIA-AllocateMemory-SetPriority");
    }

    @Test
    void bestPracticesOfAnOlderLayer() throws IOException {
        assertNothingAdded(
                List.of(Driver.SYSTEM), "VK_LAYER_ENABLES", "VK_VALIDATION_FEATURE_ENABLE_BEST_PRACTICES_EXT");
    }

    @Test
    void gpuAssistedValidation() throws IOException {
        assertNothingAdded(List.of(Driver.CONDA, Driver.DIRECT), "VK_KHRONOS_VALIDATION_GPUAV_ENABLE", "true");
    }

    /** Returns the messages of the run without the agent. */
    private Map<String, Long> assertNothingAdded(List<Driver> drivers, String variable, String value)
            throws IOException {
        Files.writeString(directory.resolve("vk_layer_settings.txt"), """
                khronos_validation.report_flags = error,warn,perf
                khronos_validation.validate_best_practices_nvidia = true
                khronos_validation.enable_message_limit = false
                """);
        Map<String, Long> bare =
                messages(host(drivers.get(0), variable, value).withoutAgent().run());
        assertThat(bare).as("the checks are on").isNotEmpty();
        for (Driver driver : drivers) {
            Output timed = host(driver, variable, value).options("queries=16").run();
            assertThat(messages(timed).keySet()).as("%s", driver).isEqualTo(bare.keySet());
            // The older layer dislikes two things in a copy that the newer needs or accepts: see docs/coverage.md.
            if (driver != Driver.SYSTEM) {
                assertThat(messages(timed)).as("%s", driver).isEqualTo(bare);
            }
            assertThat(timed.totals("once").frames()).isPositive();
        }
        return bare;
    }

    private Fork host(Driver driver, String variable, String value) {
        return Fork.host(Medley.class)
                .on(driver)
                .allowValidationMessages()
                .in(directory)
                .env(variable, value);
    }

    private static Map<String, Long> messages(Output output) {
        return MESSAGE_ID
                .matcher(output.stdout() + output.stderr())
                .results()
                .map(found -> found.group(1))
                .collect(groupingBy(identity(), counting()));
    }
}
