package io.gpupass.bench.driver;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** What the user chose. Whatever is not given is up to each section. */
final class Choices {
    @Option(
            names = "--rows",
            split = ",",
            paramLabel = "ROW",
            description = "Passes a frame, then any of -each (one submit per pass), -once (recorded once), -threads,"
                    + " -compute, -empty (no work), -present, -jni, -vk10 (Vulkan 1.0), -gl, -draws, -sprites, -binds, -logic, -uploads and -objects:"
                    + " 30,30-each,256-compute-once.")
    private @Nullable List<Row> rows;

    @Option(names = "--variants", split = ",", paramLabel = "VARIANT", description = "Of ${COMPLETION-CANDIDATES}.")
    private @Nullable List<Variant> variants;

    @Option(names = "--forks", paramLabel = "N", description = "Fresh sets of JVMs for each row.")
    private @Nullable Integer forks;

    @Option(names = "--rounds", paramLabel = "N", description = "Turns that each variant gets in a fork.")
    private @Nullable Integer rounds;

    @Option(
            names = "--turn-ms",
            paramLabel = "MS",
            converter = Millis.class,
            description = "Length of a turn, up to 30000.")
    private @Nullable Integer turnMs;

    @Option(
            names = "--warm-up-ms",
            paramLabel = "MS",
            converter = Millis.class,
            description = "Warm-up of each JVM, up to 30000.")
    private @Nullable Integer warmUpMs;

    @Option(
            names = "--frames",
            paramLabel = "N",
            description = "Frames of the soak (1000000), before the heap is read (2000), or of 10,000 draws (2000).")
    private @Nullable Integer frames;

    /** A JVM that is silent for a minute is taken for hung. */
    static final class Millis implements ITypeConverter<Integer> {
        private static final int MAX = 30_000;

        @Override
        public Integer convert(String text) {
            if (!text.matches("\\d{1,5}") || Integer.parseInt(text) > MAX) {
                throw new TypeConversionException("'" + text + "': it must be a whole number from 0 to " + MAX);
            }
            return Integer.valueOf(text);
        }
    }

    List<Row> rows(String... usual) {
        return Objects.requireNonNullElseGet(rows, () -> Row.of(usual));
    }

    List<Variant> variants(Variant... usual) {
        return Objects.requireNonNullElse(variants, List.of(usual));
    }

    int forks(int usual) {
        return Objects.requireNonNullElse(forks, usual);
    }

    int rounds(int usual) {
        return Objects.requireNonNullElse(rounds, usual);
    }

    int frames(int usual) {
        return Objects.requireNonNullElse(frames, usual);
    }

    Pace pace(Pace usual) {
        return new Pace(
                forks(usual.forks()),
                rounds(usual.rounds()),
                Objects.requireNonNullElse(turnMs, usual.turnMs()),
                Objects.requireNonNullElse(warmUpMs, usual.warmUpMs()));
    }
}
