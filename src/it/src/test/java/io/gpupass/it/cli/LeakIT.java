package io.gpupass.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Running;
import io.gpupass.it.jvm.VmaChunks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A leak through VMA in every output, against the same game without it. */
class LeakIT {
    private static final int FRAMES = 800;

    @TempDir
    static Path folder;

    private static Output leaking;
    private static Output tidy;
    private static Output top;
    private static String site;

    @BeforeAll
    static void play() {
        try (Running host = game("leak").start()) {
            host.await("drawn=true");
            top = Fork.cli("top", Long.toString(host.pid()), "--once").run();
            leaking = host.finish();
        }
        tidy = game("tidy").run();
        site = "VmaChunks.loadChunk(VmaChunks.java:" + leaking.fact("line") + ")";
    }

    private static Fork game(String manner) {
        return Fork.host(VmaChunks.class, manner, Integer.toString(FRAMES))
                .options("memory=on,interval=200,record=" + recording(manner));
    }

    private static String recording(String manner) {
        return folder.resolve(manner + ".jfr").toString();
    }

    @Test
    void theLogNamesTheGamesLineAndNotItsHelper() {
        assertThat(leaking.lines("[GPU-GROWTH"))
                .as("%s", leaking)
                .singleElement()
                .asString()
                .containsPattern(
                        "] \\Q" + site + "\\E [\\d.]+MB in \\d+ buffers, \\+4\\.1KB/frame \\| VmaChunks.main\\(");
        assertThat(leaking.lines("[GPU-MEMORY f#800]").get(0)).contains(" change=+0.82MB");
        assertThat(leaking.messages(" \\+4\\.1KB +3\\.3MB +800 buffers  \\Q" + site))
                .hasSize(1);
    }

    @Test
    void aCacheAReserveAndScratchBuffersAreNoLeak() {
        assertThat(tidy.lines("[GPU-MEMORY f#800]"))
                .as("%s", tidy)
                .singleElement()
                .asString()
                .contains(" change=+0.0MB");
        assertThat(tidy.lines("[GPU-GROWTH")).isEmpty();
        assertThat(tidy.messages("growing|never freed")).isEmpty();
    }

    @Test
    void memoryIsReportedWhileNoPassIsTimed() {
        try (Running host =
                Fork.host(VmaChunks.class, "tidy", "0").options("memory=on").start()) {
            host.await(output -> output.lines("[GPU-MEMORY f#0] live=16.8MB").size() == 1);
            assertThat(host.finish().messages("peak=16.8MB")).hasSize(1);
        }
    }

    @Test
    void theBeanAndTopShowIt() {
        CompositeData[] sites =
                (CompositeData[]) ((CompositeData) leaking.bean("end").get("Memory")).get("sites");
        assertThat(sites[0].getAll(new String[] {"liveBytes", "growing"}))
                .containsExactly((long) VmaChunks.RESERVE_BYTES, false);
        assertThat(sites[1].getAll(new String[] {"site", "kind", "liveBytes", "liveObjects", "growing"}))
                .containsExactly(site, "buffer", (long) FRAMES * VmaChunks.CHUNK_BYTES, (long) FRAMES, true);
        assertThat(top.stdout()).contains("memory: live=").containsPattern("3\\.3MB +800 +buffer  growing: \\Q" + site);
    }

    @Test
    void theFlameGraphHasTheLiveBytesOfBothRuns() throws IOException {
        Path file = folder.resolve("memory.collapsed");
        Fork.cli("flame", recording("leak"), "--of", "memory", "--base", recording("tidy"), "-o", file.toString())
                .run();
        List<String> lines = Files.readAllLines(file);
        assertThat(lines)
                .filteredOn(line -> line.contains(";VmaChunks.loadChunk;"))
                .singleElement()
                .asString()
                .endsWith(";buffer " + VmaChunks.CACHED_CHUNKS * VmaChunks.CHUNK_BYTES + " "
                        + FRAMES * VmaChunks.CHUNK_BYTES);
    }

    @Test
    void compareFailsOnTheLeakAlone() {
        Output worse = Fork.cli("compare", recording("tidy"), recording("leak"), "--by", "memory")
                .allowAnyExit()
                .run();
        assertThat(worse.exit()).as("%s", worse).isEqualTo(1);
        assertThat(worse.stdout())
                .contains("Regression: peak", "growth a frame went from 0KB to 4.1KB", "gained most is " + site);
        assertThat(Fork.cli("compare", recording("leak"), recording("tidy"), "--by", "memory")
                        .run()
                        .stdout())
                .contains("No figure has grown by more than 5%.");
    }
}
