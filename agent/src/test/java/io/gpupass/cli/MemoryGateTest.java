package io.gpupass.cli;

import static io.gpupass.cli.Made.MS;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.memory.Handles;
import io.gpupass.memory.LiveObjects;
import io.gpupass.memory.ObjectKind;
import io.gpupass.vulkan.fake.FakeReporter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code compare --by memory}. */
class MemoryGateTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"3,0", "4000,1"})
    void aBufferThatSwellsFailsOnlyIfThatAmountsToSomething(int bytesPerFrame, int exit) throws IOException {
        Ran ran = Ran.command("compare", run("base.jfr", 0), run("new.jfr", bytesPerFrame), "--by", "memory");

        assertThat(ran.exit()).as("%s", ran).isEqualTo(exit);
    }

    private String run(String name, long bytesPerFrame) throws IOException {
        AtomicLong frames = new AtomicLong();
        LiveObjects objects = new LiveObjects(new FakeReporter(), frames::get);
        return Made.write(folder.resolve(name), objects, made -> {
            Handles handles = objects.newHandles();
            handles.made(ObjectKind.BUFFER, 1, 100_000_000, false);
            made.labels.name(0, "main");
            for (int frame = 0; frame < 400; frame++) {
                handles.resized(ObjectKind.BUFFER, 1, 100_000_000 + frame * bytesPerFrame, 0);
                made.frameOf(MS);
                frames.incrementAndGet();
            }
        });
    }
}
