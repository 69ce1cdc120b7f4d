package io.gpupass.options;

/** An engine whose rules ship in the jar. */
public enum Engine {
    KOOL("kool", "de/fabmax/kool/"),
    JME("jme", "com/jme3/"),
    LIBGDX("libgdx", "com/badlogic/gdx/");

    /** Its value of {@code engine=}, which is also the name of its file of rules. */
    public final String word;

    /** The start of its classes' internal names. It is not in that file, which only a program on the engine reads. */
    public final String classPrefix;

    Engine(String word, String classPrefix) {
        this.word = word;
        this.classPrefix = classPrefix;
    }
}
