package io.gpupass.bench.driver;

import io.gpupass.bench.workload.Churn;
import io.gpupass.bench.workload.Shape;
import io.gpupass.bench.workload.Shape.Recording;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A workload, named by its passes and its traits: {@code 30-each-compute}.
 *
 * @param passNs how long a pass is made to take; 0 for passes with no work
 */
record Row(String name, Shape shape, double passNs) {
    static final int MAX_PASSES = 16_384;
    static final List<String> TRAITS = List.of(
            "each", "once", "threads", "compute", "empty", "present", "jni", "vk10", "gl", "draws", "uploads",
            "objects", "binds", "logic", "es", "elapsed", "sprites");
    private static final List<String> OPENGL_TRAITS =
            List.of("gl", "draws", "empty", "jni", "uploads", "objects", "binds", "logic", "es", "elapsed", "sprites");
    private static final int EMPTY_DRAWS = 5_000;

    static Row parse(String text) {
        String name = text.strip().toLowerCase(Locale.ROOT);
        List<String> words = List.of(name.split("-", -1));
        List<String> traits = words.subList(1, words.size());
        int passes = words.get(0).matches("\\d{1,5}") ? Integer.parseInt(words.get(0)) : 0;
        if (passes < 1 || passes > MAX_PASSES || !TRAITS.containsAll(traits)) {
            throw new IllegalArgumentException(
                    "a row is 1 to " + MAX_PASSES + " passes, then any of -" + String.join(", -", TRAITS));
        }
        if (traits.contains("gl")
                ? !OPENGL_TRAITS.containsAll(traits)
                : Stream.of("draws", "uploads", "objects", "binds", "logic", "es", "elapsed")
                        .anyMatch(traits::contains)) {
            throw new IllegalArgumentException(
                    "-draws, -uploads, -objects, -binds, -logic, -es and -elapsed need -gl, which goes only with them, -empty, -jni and -sprites");
        }
        if (traits.contains("sprites") && (passes > 1 || traits.contains("compute") || traits.contains("es"))) {
            throw new IllegalArgumentException("-sprites needs a row of one pass, without -compute or -es");
        }
        // Many passes are small ones, so that a frame stays near 10 ms or under.
        int sizePx = passes <= 64 ? 256 : passes <= 512 ? 64 : 16;
        double passNs = passes <= 64 ? 90_000 : passes <= 512 ? 20_000 : 4_000;
        boolean empty = traits.contains("empty");
        Shape shape = new Shape(
                passes,
                empty ? 16 : sizePx,
                traits.contains("compute"),
                traits.contains("each"),
                traits.contains("once") ? Recording.ONCE : Recording.RESET_POOL,
                traits.contains("threads")
                        ? Math.min(passes, Runtime.getRuntime().availableProcessors())
                        : 1,
                traits.contains("present"));
        return new Row(name, shape, empty ? 0 : passNs);
    }

    /**
     * From Java 25 LWJGL calls through {@code java.lang.foreign}, which allocates in every call until the JIT compiler
     * is done with its caller. Its classes for Java 17 use JNI, which never does.
     */
    List<String> jvmFlags() {
        return has("jni") ? List.of("-Djdk.util.jar.version=17") : List.of();
    }

    /** True if the program asks for Vulkan 1.0 and no extension that the agent could use. */
    boolean isVulkan10() {
        return has("vk10");
    }

    boolean isOpenGl() {
        return has("gl");
    }

    boolean isEs() {
        return has("es");
    }

    /** True if the agent is left with elapsed queries alone. */
    boolean hidesTimestamps() {
        return has("elapsed");
    }

    /** The draws of no vertices that each OpenGL pass makes besides its own. */
    int emptyDraws() {
        return has("draws") ? EMPTY_DRAWS : 0;
    }

    List<Churn> churns() {
        return Stream.of(Churn.values())
                .filter(churn -> has(churn.name().toLowerCase(Locale.ROOT)))
                .toList();
    }

    private boolean has(String trait) {
        return List.of(name.split("-", -1)).contains(trait);
    }

    static List<Row> of(String... names) {
        return Stream.of(names).map(Row::parse).toList();
    }
}
