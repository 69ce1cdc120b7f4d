package io.gpupass.cli;

import io.gpupass.options.Options;
import io.gpupass.recording.Destination;
import io.gpupass.recording.RecordPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The options of {@code attach}, as the other JVM must get them: it has another working folder and other variables. An
 * agent starts once, so a mistake is refused here instead of being replaced by a default there.
 */
record AttachOptions(String text, @Nullable Path record, boolean stats) {
    static AttachOptions of(List<String> words, Map<String, String> environment, Path folder, long pid) throws Refusal {
        // Without the space, the words "10" and "500" would be read as the number 10,500.
        String arguments = String.join(", ", words);
        List<String> mistakes = Options.mistakes(arguments, environment);
        if (!mistakes.isEmpty()) {
            throw new Refusal(mistakes.get(0) + " Nothing was attached.");
        }
        Options options = Options.parse(arguments, environment);
        Map<String, String> given = Options.given(arguments, environment);
        if (options.logback() != null) {
            Path logback = absolute(options.logback(), folder);
            if (!Files.isRegularFile(logback)) {
                throw new Refusal(logback + ": no such file. Nothing was attached.");
            }
            given.put("logback", logback.toString());
        }
        Path record = null;
        if (options.record() != null) {
            record = absolute(RecordPath.expand(options.record(), pid, Instant.now()), folder);
            given.put("record", RecordPath.escape(record));
            try {
                Destination.of(record).probe();
            } catch (IOException e) {
                throw new Refusal(record + ": cannot be written: " + Destination.reason(e) + ". Nothing was attached.");
            }
        }
        StringJoiner text = new StringJoiner(",");
        given.forEach((key, value) -> text.add(key + "=" + value));
        return new AttachOptions(text.toString(), record, options.stats());
    }

    private static Path absolute(Path path, Path folder) throws Refusal {
        Path absolute = folder.resolve(path);
        if (absolute.toString().contains(",")) {
            throw new Refusal(absolute + ": attach cannot pass on a path with a comma. Nothing was attached.");
        }
        return absolute;
    }
}
