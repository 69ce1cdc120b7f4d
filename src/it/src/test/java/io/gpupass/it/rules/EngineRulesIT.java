package io.gpupass.it.rules;

import static io.gpupass.it.rules.Jobs.JOBS;
import static io.gpupass.it.rules.Jobs.STEPS;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The engine is a stand-in with kool's names. It is a module that opens nothing, in a class loader of its own. */
class EngineRulesIT {
    private static final Map<String, String> SOURCES =
            Map.of("module-info", """
            module engine {
                provides java.util.concurrent.Executor with de.fabmax.kool.KoolContext;
            }
            """, "KoolContext", """
            package de.fabmax.kool;
            public class KoolContext implements java.util.concurrent.Executor {
                private final de.fabmax.kool.pipeline.backend.vk.RenderBackendVk backend =
                            new de.fabmax.kool.pipeline.backend.vk.RenderBackendVk();
                    public void execute(Runnable pass) {
                    backend.render(pass);
                }
            }
            """, "RenderBackendVk", """
            package de.fabmax.kool.pipeline.backend.vk;
            public class RenderBackendVk {
                private record GpuPass(String name, String nickname) {}
                private record PassData(GpuPass gpuPass) {}
                public void render(Runnable pass) {
                    executePass(new PassData(new GpuPass("lighting", "mine")), pass);
                }
                private void executePass(PassData data, Runnable pass) {
                    pass.run();
                }
            }
            """);

    @TempDir
    static Path folder;

    @BeforeAll
    static void compile() throws IOException {
        List<String> arguments =
                new ArrayList<>(List.of("-d", folder.resolve("engine").toString()));
        for (Map.Entry<String, String> source : SOURCES.entrySet()) {
            arguments.add(Files.writeString(folder.resolve(source.getKey() + ".java"), source.getValue())
                    .toString());
        }
        ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
        assertThat(javac.run(System.out, System.err, arguments.toArray(String[]::new)))
                .isZero();
    }

    @Test
    void theShippedRulesNameThePassesWithoutAnOption() {
        Output output = run("");

        output.totals("end").assertExactly(JOBS, Map.of("gbuffer", STEPS, "lighting", 1));
        assertThat(output.messages("engine")).isEmpty();
    }

    @Test
    void theUsersOwnRulesComeFirst() {
        run("engine=kool,name=RenderBackendVk.executePass:arg0.gpuPass.nickname")
                .totals("end")
                .assertExactly(JOBS, Map.of("gbuffer", STEPS, "mine", 1));
    }

    @Test
    void noneAppliesNoRule() {
        Output output = run("engine=none");

        output.totals("end").assertExactly(JOBS, Map.of("gbuffer", STEPS, "Jobs.heavy", 1));
        assertThat(output.messages("engine")).isEmpty();
    }

    @Test
    void anEngineThatIsNamedButNotUsedGetsAMessageAndKeepsTheOthersOut() {
        Output output = run("engine=jme");

        output.totals("end").assertExactly(JOBS, Map.of("gbuffer", STEPS, "Jobs.heavy", 1));
        assertThat(output.messages("engine")).singleElement().asString().contains("engine=jme has had no effect");
    }

    @Test
    void anEngineThatWasLoadedBeforeALateAttachIsRecognised() {
        Fork fork = Fork.host(Jobs.class, "late", "engine=" + folder.resolve("engine"));
        try (Running host = fork.withoutAgent().start()) {
            host.await("waiting");
            Fork.cli("attach", Long.toString(host.pid()), "frame=Jobs.job").run();

            host.finish().totals("end").assertExactly(JOBS, Map.of("gbuffer", STEPS, "lighting", 1));
        }
    }

    private static Output run(String options) {
        return Fork.host(Jobs.class, "engine=" + folder.resolve("engine"))
                .options("frame=Jobs.job," + options)
                .run();
    }
}
