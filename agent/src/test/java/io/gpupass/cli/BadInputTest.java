package io.gpupass.cli;

import static io.gpupass.cli.Made.MS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Name;
import jdk.jfr.Recording;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BadInputTest {
    @TempDir
    static Path shared;

    private static String good;
    private static byte[] bytes;

    @TempDir
    Path folder;

    @Name("gpupass.Device")
    static final class FutureDevice extends Event {
        int format = 2;
    }

    @BeforeAll
    static void record() throws IOException {
        good = Made.write(shared.resolve("good.jfr"), made -> {
            for (int i = 0; i < 2_000; i++) {
                made.frameOf(MS, MS);
            }
        });
        bytes = Files.readAllBytes(Path.of(good));
    }

    private void everyCommandRefuses(Path file, String cause) {
        String output = folder.resolve("output").toString();
        String name = file.toString();
        for (List<String> words : List.of(
                List.of("summary", name),
                List.of("report", name, "-o", output),
                List.of("flame", name, "-o", output),
                List.of("trace", name, "-o", output),
                List.of("compare", good, name))) {
            Ran.command(words.toArray(String[]::new)).refused(name, cause);
        }
        assertThat(Path.of(output)).doesNotExist();
    }

    @Test
    void namesTheFileAndTheCause() throws IOException {
        Path file = folder.resolve("bad.jfr");
        everyCommandRefuses(file, "no such file");
        everyCommandRefuses(folder, "a folder");
        everyCommandRefuses(Files.write(file, new byte[0]), "empty");
        everyCommandRefuses(Files.writeString(file, "{\"traceEvents\": []}"), "not a Flight Recorder file");
        for (int length : new int[] {10, 68, bytes.length / 2, bytes.length - 1}) {
            everyCommandRefuses(Files.write(file, Arrays.copyOf(bytes, length)), "truncated");
        }
        everyCommandRefuses(Files.write(file, Arrays.copyOf(bytes, bytes.length + 100)), "damaged");
    }

    @Test
    void refusesARecordingWithoutFramesOrOfANewerFormat() throws IOException {
        Path file = folder.resolve("other.jfr");
        everyCommandRefuses(Path.of(Made.write(file, made -> {})), "no GPU frame");
        try (Recording recording = new Recording()) {
            recording.start();
            recording.dump(file);
            everyCommandRefuses(file, "no GPU events");
            new FutureDevice().commit();
            recording.dump(file);
            everyCommandRefuses(file, "newer format 2");
        } finally {
            FlightRecorder.unregister(FutureDevice.class);
        }
    }

    /** What {@code jfr assemble} makes when the JVM was killed just after it had begun a chunk. */
    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void readsWhatStandsBeforeAChunkThatWasNeverFlushed() throws IOException {
        ByteBuffer unflushed =
                ByteBuffer.allocate(68).put(bytes, 0, 8).putLong(68).put(64, (byte) 1);
        Path killed = Files.write(folder.resolve("killed.jfr"), bytes);
        Files.write(killed, unflushed.array(), StandardOpenOption.APPEND);

        assertThat(Ran.command("summary", killed.toString(), "--format", "json").json())
                .containsEntry("frames", 2_000.0);
    }

    /** The format has no checksum, so damage may go unseen; but it never hangs, and never shows a stack trace. */
    @Test
    void survivesDamageAnywhere() throws IOException {
        Random random = new Random(6);
        int refused = 0;
        for (int trial = 0; trial < 40; trial++) {
            byte[] damaged = bytes.clone();
            int from = 68 + random.nextInt(bytes.length - 200);
            for (int i = from; i < from + 100; i++) {
                damaged[i] = (byte) (trial % 2 == 0 ? random.nextInt() : 0xFF);
            }
            Ran ran = Ran.command(
                    "summary", Files.write(folder.resolve("hit.jfr"), damaged).toString());
            if (ran.exit() != 0) {
                ran.refused("hit.jfr");
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(20);
    }

    @Test
    void neverWritesOverARecordingAndLeavesNoDraft() throws IOException {
        Path other = Files.write(folder.resolve("other.jfr"), bytes);
        Path link = Files.createSymbolicLink(folder.resolve("link.html"), other);
        Ran.command("report", good, "-o", other.toString()).refused("other.jfr", "is a recording");
        Ran.command("trace", other.toString(), "-o", link.toString()).refused("link.html", "is a recording");
        Ran.command("trace", good, "-o", folder.resolve("no/t.json").toString())
                .refused("t.json", "folder does not exist");
        Ran.command("report", good, "-o", folder + "/new/").refused("there is no folder", "new/");
        Ran.command("trace", good, "-o", folder + "/new/").refused("there is no folder", "new/");
        Ran.command("report", other.toString()).fine();

        assertThat(other).hasBinaryContent(bytes);
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files.map(file -> file.getFileName().toString()))
                    .containsExactlyInAnyOrder("other.jfr", "link.html", "other.html");
        }
    }

    @Test
    void runAndDumpRefuseWhatCannotWork() {
        Ran.command("run", "game").refused("after two hyphens");
        Ran.command("run", "stats=on", "--").refused("after two hyphens");
        Ran.command("run", "java", "-jar", "game.jar").refused("'-jar'", "after two hyphens");
        Ran.command("run", "--", "game.jar").refused("Put java -jar before");
        Ran.command("run", "--", "java -jar game.jar").refused("leave out the quotes");
        Ran.command("run", "--", "LEVEL=2", "game").refused("Set variables before");
        Ran.command("run", "stat=on", "--", "game").refused("stat=on is unknown", "Nothing was started");
        Ran.command("run", "record=a.jfr", "--", "game").refused("-o FOLDER");
        Ran.command("run", "-o", good, "--", "game").refused("it is no folder");
        Ran.command("run", "--", "./no such game", "--", "-o").refused("./no such game: cannot be started");
        Ran.command("dump", "99999999999").refused("no such process");
        Ran.command("dump", "99999999999", "-o", "-").refused("standard output");
    }

    @Test
    void explainsWrongUseInOneLine() {
        Ran.command("sumary", good).refused("'sumary' is not a command", "summary");
        Ran.command("summary").refused("RUN.jfr");
        Ran.command("summary", good, "--format", "xml").refused("--format", "xml");
        Ran.command("attach", "twelve").refused("'twelve' is not a process id");
        Ran.command("top", "99999999999").refused("process 99999999999: no such process");
        Ran.command("summary", "two\nlines.jfr").refused("two?lines.jfr");
    }
}
