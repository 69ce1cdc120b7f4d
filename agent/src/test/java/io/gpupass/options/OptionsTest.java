package io.gpupass.options;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OptionsTest {
    private static final List<String> KEYS = List.of(
            "interval",
            "queries",
            "slots",
            "frame",
            "logback",
            "skip",
            "stats",
            "detail",
            "record",
            "name",
            "tag",
            "engine");

    private static Options parse(String arguments) {
        return Options.parse(arguments, Map.of());
    }

    private static Options defaults(List<String> warnings) {
        return new Options(
                new Interval(60, 0),
                512,
                4,
                FrameEnd.AUTO,
                null,
                List.of(),
                false,
                false,
                null,
                List.of(),
                List.of(Engine.values()),
                false,
                false,
                false,
                warnings);
    }

    @Test
    void nothingGivesTheDefaults() {
        assertThat(parse("")).isEqualTo(defaults(List.of()));
        assertThat(Options.parse(" , ,", Map.of("GPU_PASS_SLOTS", " ", "GPU_PASS_SLOT", "")))
                .isEqualTo(defaults(List.of()));
    }

    @Test
    void readsWhatPeopleType() {
        assertThat(parse("\"Interval = 2S, QUERIES='1024',slots=8,frame=Present,skip=a.b.*; c.D;,stats,detail=TRUE,"
                        + "draws=on,CPU,memory=yes,"
                        + "logback=C:\\my dir\\a=b.xml,record=~/run.jfr,\""))
                .isEqualTo(new Options(
                        new Interval(0, 2_000_000_000L),
                        1024,
                        8,
                        FrameEnd.PRESENT,
                        Path.of("C:\\my dir\\a=b.xml"),
                        List.of("a.b.", "c.D"),
                        true,
                        true,
                        Path.of(System.getProperty("user.home"), "run.jfr"),
                        List.of(),
                        List.of(Engine.values()),
                        true,
                        true,
                        true,
                        List.of()));
    }

    @ParameterizedTest
    @CsvSource({
        "1,1,0",
        "120 frames,120,0",
        "'1,000 frames',1000,0",
        "500ms,0,500",
        "1.5s,0,1500",
        ".5 s,0,500",
        "2min,0,120000",
        "10ms,0,10"
    })
    void anIntervalIsFramesOrATime(String text, int frames, long ms) {
        assertThat(parse("interval=" + text).interval()).isEqualTo(new Interval(frames, ms * 1_000_000));
    }

    @Test
    void digitsMayBeGrouped() {
        Options options = Options.parse("interval=1,000,000,slots=1_000,stats", Map.of("GPU_PASS_QUERIES", "32,768"));
        assertThat(options.interval()).isEqualTo(new Interval(1_000_000, 0));
        assertThat(options.slots()).isEqualTo(1_000);
        assertThat(options.queries()).isEqualTo(32_768);
        assertThat(options.stats()).isTrue();
        assertThat(options.warnings()).isEmpty();
    }

    @Test
    void aVariableIgnoresLetterCase() {
        Options options =
                Options.parse("", Map.of("GPU_PASS_Slots", "9", "gpu_pass_queries", "32", "GPU_PASS_QUERIES", "64"));
        assertThat(options.slots()).isEqualTo(9);
        assertThat(options.queries()).isEqualTo(64);
        assertThat(options.warnings()).isEmpty();
    }

    @Test
    void aMistypedVariableIsNamed() {
        Options options =
                Options.parse("", Map.of("GPU_PASS_TIMING", "1", "GPU_PASS_INTERVALL", "2s", "GPU_PASSTHROUGH", "1"));
        assertThat(options)
                .isEqualTo(
                        defaults(
                                List.of(
                                        "The variable GPU_PASS_INTERVALL is unknown and ignored. The variables are GPU_PASS_"
                                                + " followed by TIMING, INTERVAL, QUERIES, SLOTS, FRAME, LOGBACK, SKIP, STATS, DETAIL, RECORD, NAME, TAG, BATCH, ENGINE, DRAWS, CPU, MEMORY.")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"./off", "my stats/fog on.jfr", "old.jfr files/a=b.jfr"})
    void aPathMayHoldTheWordsOfOptions(String path) {
        assertThat(parse("record=" + path).record()).isEqualTo(Path.of(path));
    }

    @Test
    void theArgumentWinsOverTheVariable() {
        Map<String, String> variables =
                Map.of("GPU_PASS_SLOTS", "9", "GPU_PASS_QUERIES", "64", "GPU_PASS_RECORD", "\"a,b.jfr\"");
        Options options = Options.parse("slots=2", variables);
        assertThat(options.slots()).isEqualTo(2);
        assertThat(options.queries()).isEqualTo(64);
        assertThat(options.record()).isEqualTo(Path.of("a,b.jfr"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "interval=0",
                "interval=-5",
                "interval=1.5",
                "interval=9ms",
                "interval=25h",
                "interval=2 weeks",
                "interval=99999999999999999999",
                "interval",
                "interval=2,5s",
                "interval=1,500s",
                "slots=1,0",
                "record=runs/",
                "record=on",
                "record=run.jfr draws=on",
                "record=run.jfr stats",
                "record=run;draws=on",
                "logback=a.xml record=runs/a.jfr",
                "queries=511",
                "queries=0",
                "queries=32770",
                "queries=1e3",
                "slots=0",
                "slots=1025",
                "slots=four",
                "frame=vsync",
                "stats=maybe",
                "detail=2",
                "logback=",
                "record",
                "skip=a b",
                "intervall=5",
                "=5"
            })
    void aBadOptionIsOneWarningThatNamesItAndTakesTheDefault(String argument) {
        Options options = parse(argument);
        assertThat(options.warnings()).singleElement().asString().contains(argument);
        assertThat(options).isEqualTo(defaults(options.warnings()));
    }

    @Test
    void aWarningSaysWhatIsAccepted() {
        assertThat(Options.parse("", Map.of("GPU_PASS_QUERIES", "7")).warnings())
                .containsExactly(
                        "GPU_PASS_QUERIES=7 is not understood: use an even number from 2 to 32768. Using 512.");
        assertThat(parse("record=a,b.jfr").warnings())
                .singleElement()
                .asString()
                .contains(KEYS)
                .contains("comma");
    }

    @Property(seed = "1", tries = 300)
    void anyTextGivesValuesWithinTheLimitsAndOneLineWarnings(
            @ForAll @IntRange(max = 11) int key, @ForAll String value) {
        Options options = Options.parse(
                KEYS.get(key) + "=" + value, KEYS.stream().collect(toMap(name -> "GPU_PASS_" + name, name -> value)));
        assertThat(options.queries()).isEven().isBetween(2, Options.MAX_QUERIES);
        assertThat(options.slots()).isBetween(1, Options.MAX_SLOTS);
        assertThat(options.warnings())
                .allSatisfy(warning ->
                        assertThat(warning).doesNotContainPattern("\\p{Cc}").hasSizeLessThan(400));
    }
}
