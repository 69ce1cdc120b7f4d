package io.gpupass.options;

import java.util.Locale;

/** An engine whose rules ship in the jar. */
public enum Engine {
    KOOL("de/fabmax/kool/"),
    JME("com/jme3/"),
    LIBGDX("com/badlogic/gdx/");

    /** Its value of {@code engine=}, which is also the name of its file of rules. */
    public final String word = name().toLowerCase(Locale.ROOT);

    /** The start of its classes' internal names. It is not in that file, which only a program on the engine reads. */
    public final String classPrefix;

    Engine(String classPrefix) {
        this.classPrefix = classPrefix;
    }
}
