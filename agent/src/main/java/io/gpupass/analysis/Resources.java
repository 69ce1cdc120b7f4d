package io.gpupass.analysis;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** Reads the scripts, styles and templates that pages are made of. */
public final class Resources {
    private Resources() {}

    /** Returns the texts one after the other. A relative name is looked up in the package of {@code owner}. */
    public static String read(Class<?> owner, String... names) throws IOException {
        StringBuilder text = new StringBuilder();
        for (String name : names) {
            try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(name), name)) {
                text.append(new String(in.readAllBytes(), StandardCharsets.UTF_8))
                        .append('\n');
            }
        }
        return text.toString();
    }
}
