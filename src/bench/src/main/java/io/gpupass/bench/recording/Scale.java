package io.gpupass.bench.recording;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Times each command on a long recording in a 256 MB heap, from the JVM's start to its exit, and opens the page. */
public final class Scale {
    private static final long FRAMES_PER_TEN_MINUTES = 36_000;

    private final Path jar;
    private final Path folder;
    private String output = "";

    private Scale(Path jar, Path folder) {
        this.jar = jar;
        this.folder = folder;
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        if (arguments.length < 2
                || !List.of(arguments).subList(1, arguments.length).stream()
                        .allMatch(word -> word.matches("[1-9]\\d{0,3}"))) {
            System.err.println("Usage: Scale GPUPASS.jar MINUTES...   (10 minutes are about a million passes)");
            System.exit(2);
        }
        Path jar = Path.of(arguments[0]).toAbsolutePath();
        Scale scale = new Scale(jar, Files.createDirectories(jar.resolveSibling("scale")));
        for (int i = 1; i < arguments.length; i++) {
            scale.measure(Long.parseLong(arguments[i]) * FRAMES_PER_TEN_MINUTES / 10);
        }
    }

    private void measure(long frames) throws IOException, InterruptedException {
        Path recording = folder.resolve("run.jfr");
        Path page = folder.resolve("run.html");
        Path trace = folder.resolve("run.json");
        LongRun.write(recording, frames);
        print(
                "%,d passes in %,d frames: %.0f MB",
                frames * LongRun.PASSES_PER_FRAME, frames, Files.size(recording) / 1e6);
        print("  summary %5.1f s", command("summary", recording.toString(), "--format", "json"));
        expect("\"frames\": " + frames + ",");
        print("  compare %5.1f s", command("compare", recording.toString(), recording.toString()));
        print("  trace   %5.1f s, %.0f MB", command("trace", recording.toString()), Files.size(trace) / 1e6);
        Files.delete(trace);
        print("  report  %5.1f s, %.0f MB", command("report", recording.toString()), Files.size(page) / 1e6);
        Files.delete(recording);
        seconds(browser(page));
        expect("data-drawn-ms=\"");
        print("  page    %5.1f s", Double.parseDouble(drawnMs()) / 1e3);
    }

    private String drawnMs() {
        int from = output.indexOf("data-drawn-ms=\"") + "data-drawn-ms=\"".length();
        return output.substring(from, output.indexOf('"', from));
    }

    private List<String> browser(Path page) {
        List<String> command = new ArrayList<>(List.of(
                "chromium",
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + folder.resolve("browser"),
                "--dump-dom",
                page.toUri().toString()));
        if (System.getProperty("user.name").equals("root")) {
            command.add(1, "--no-sandbox");
        }
        return command;
    }

    private double command(String... words) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(List.of(java, "-Xmx256m", "-jar", jar.toString()));
        command.addAll(List.of(words));
        return seconds(command);
    }

    private double seconds(List<String> command) throws IOException, InterruptedException {
        Path out = folder.resolve("stdout");
        Path err = folder.resolve("stderr");
        long startNanos = System.nanoTime();
        int exit = new ProcessBuilder(command)
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start()
                .waitFor();
        double seconds = (System.nanoTime() - startNanos) / 1e9;
        if (exit != 0) {
            throw new IOException(command + " failed: " + Files.readString(err));
        }
        output = Files.readString(out);
        return seconds;
    }

    private void expect(String text) throws IOException {
        if (!output.contains(text)) {
            throw new IOException("The figure does not count: " + folder.resolve("stdout") + " lacks " + text);
        }
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
