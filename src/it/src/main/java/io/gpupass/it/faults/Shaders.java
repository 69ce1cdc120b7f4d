package io.gpupass.it.faults;

import java.util.concurrent.ThreadLocalRandom;

/** Fragment shaders that are slow to run, or to compile. */
final class Shaders {
    private Shaders() {}

    /** This one is for a {@code SpriteBatch}, which demands a texture. */
    static String loop(int rounds) {
        return """
                uniform sampler2D u_texture;
                void main() {
                    vec2 v = gl_FragCoord.xy;
                    for (int i = 0; i < %d; i++) v = sin(v.yx * 1.7 + float(i));
                    gl_FragColor = vec4(v, 0.5, 1.0) + texture2D(u_texture, v);
                }
                """.formatted(rounds);
    }

    /** Each is new, so that no cache of the driver has it. */
    static String unrolled(int lines, String output) {
        StringBuilder text = new StringBuilder("void main() { vec2 v = gl_FragCoord.xy;\n");
        for (int i = 0; i < lines; i++) {
            text.append("v = sin(v.yx * ")
                    .append(ThreadLocalRandom.current().nextInt(2, 1_000_000))
                    .append(".5);\n");
        }
        return text.append(output).append(" = vec4(v, 0.5, 1.0); }").toString();
    }
}
