package io.gpupass.recording;

import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;

/** The placeholders in the path of {@code record=}, which are those of the JDK's own recordings. */
public final class RecordPath {
    private static final Pattern PLACEHOLDER = Pattern.compile("%[pt%]");

    private RecordPath() {}

    /** Replaces {@code %p} with the process id, {@code %t} with the local time and {@code %%} with one percent sign. */
    public static Path expand(Path path, long pid, Instant start) {
        return Path.of(PLACEHOLDER.matcher(path.toString()).replaceAll(found -> switch (found.group()) {
            case "%p" -> Long.toString(pid);
            case "%t" ->
                DateTimeFormatter.ofPattern("yyyy_MM_dd_HH_mm_ss", Locale.ROOT)
                        .format(start.atZone(ZoneId.systemDefault()));
            default -> "%";
        }));
    }

    /** Returns a text that {@link #expand} turns into exactly this path. */
    public static String escape(Path path) {
        return path.toString().replace("%", "%%");
    }
}
