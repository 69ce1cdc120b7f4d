package io.gpupass.it.objects;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With {@code memory=on}, each way to make or end an OpenGL object changes the live bytes and objects exactly. */
class GlObjectsIT {
    private static Output output;

    @BeforeAll
    static void run() {
        output = onLlvmpipe(GlObjectsHost.class).withDisplay().run();
    }

    private static Fork onLlvmpipe(Class<?> host) {
        return Fork.host(host)
                .options("memory=on")
                .env("EGL_PLATFORM", "surfaceless")
                .env("LIBGL_ALWAYS_SOFTWARE", "1")
                .env("GALLIUM_DRIVER", "llvmpipe")
                .withoutValidation();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            # step, change in bytes, change in objects, how the bytes come about
            2d,                  8192,  1, 64 x 32 x 4
            again,               0,     0, the same size
            resized,             -7936, 0, to 8 x 4 x 8
            generated,           88,    0, (8 + 2 + 1) x 8
            proxy,               0,     0, no storage
            smallestFirst,       126,   1, (35 + 6 + 1) x 3
            maxLevel,            320,   1, 256 + 64
            automatic,           21,    1, 16 + 4 + 1
            cube,                504,   1, (16 + 4 + 1) x 6 x 4
            array,               336,   1, (16 + 4 + 1) x 4 x 4
            volume,              292,   1, (64 + 8 + 1) x 4
            1d,                  80,    1, 10 x 8
            rectangle,           90,    1, 5 x 3 x 6
            compressed,          48,    1, 3 x 2 blocks of 8
            copied,              128,   1, 8 x 4 x 4
            multisample,         1024,  1, 8 x 8 x 4 x 4
            ext,                 36,    1, 3 x 3 x 4
            unit,                21,    1, 16 + 4 + 1
            ownName,             16,    1, 2 x 2 x 4
            deleted,             -16,   -1, the other two names are no objects
            defaultTexture,      0,     0, the deleted texture is no longer bound
            storage,             1344,  1, (256 + 64 + 16) x 4
            storageCompressed,   56,    1, 4 + 1 + 1 + 1 blocks of 8
            namedCube,           480,   1, (16 + 4) x 6 x 4
            namedRows,           36,    1, (8 + 4) x 3
            namedCubes,          192,   1, 16 x 12
            namedSamples,        384,   1, 16 x 3 x 4 x 2
            view,                64,    2, the original's 16 x 4
            byUnit,              -64,   -1, 16 x 4
            boundByName,         -64,   -1, 16 x 4
            byVertexArray,       -12,   -1, 6 shorts
            buffer,              1000,  1, as given
            bufferResized,       -600,  0, to 100 floats
            indexed,             64,    1, 16 ints
            namedBuffers,        124,   2, 3 doubles + 100
            renderbuffer,        200,   1, 100 x 2
            namedRenderbuffer,   1600,  1, 100 x 4 x 4
            withoutBytes,        0,     3, none
            withoutBytesDeleted, 0,     -3, none
            contextEnded,        0,     0, the totals
            sharedResized,       192,   0, from 16 x 4 to 64 x 4
            apart,               64,    1, another texture of the same name
            unseenSwitch,        0,     -1, it was made after native code had switched contexts
            firstClosed,         0,     -1, only its framebuffer
            apartClosed,         -64,   -1, its texture
            bindingKept,         256,   0, from 64 x 4 to 128 x 4
            tooLarge,            0,     0, the driver refuses it
            terminated,          0,     0, the totals
            """)
    void aStepChangesTheTotalsExactly(String step, long bytes, long objects, String how) {
        assertThat(output.fact(step)).as(how).isEqualTo(bytes + "/" + objects);
    }

    @Test
    void aTextureFromAPoolOfNamesBelongsToTheMethodThatGaveItStorage() {
        assertThat(output.fact("atlas")).isEqualTo("texture 64 GlObjectsHost.fill");
        assertThat(output.fact("lastOfPool")).isEqualTo("texture 64 GlObjectsHost.fill");
    }

    @Test
    void openGlEsIsFollowedToo() {
        Output es = onLlvmpipe(GlEsObjectsHost.class).run();
        assertThat(es.fact("floats")).isEqualTo((16 + 4 + 1) * 16 + "/1");
        assertThat(es.fact("packed")).isEqualTo(16 * 2 + "/1");
        assertThat(es.fact("etc2")).isEqualTo((4 + 1) * 16 + "/1");
        assertThat(es.fact("buffer")).isEqualTo("40/1");
        assertThat(es.fact("error")).isEqualTo("0");
        assertThat(es.fact("terminated")).isEqualTo("0/0");
    }

    @Test
    void theHostKeepsItsOwnError() {
        assertThat(output.fact("tooLargeRefused")).isEqualTo("true");
    }

    @Test
    void thereIsNoErrorAndNoDebugMessage() {
        assertThat(output.fact("complaints")).isEqualTo("[]");
    }
}
