package io.gpupass.it.page;

import static io.gpupass.it.page.FormatEvents.commit;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import jdk.jfr.Recording;

/**
 * A made-up recording of a large engine, since lavapipe has one queue and no steady times. It has 40 passes with long
 * names on two queues, statistics, parts, draws, drops, loading work and twelve hitches, in 300 frames of about 16 ms.
 */
final class EngineRun {
    static final String VIEW = "DeferredRenderer/MainView/";
    static final String CASCADE = VIEW + "Shadows/CascadedShadowMap/Cascade";
    static final String OPAQUE = VIEW + "GBuffer/OpaqueStaticGeometry";

    /** This is the costliest pass of frames 200 to 240, and far from it in the whole run. */
    static final String WATER = VIEW + "Transparency/WaterSurfaceRefraction";

    /** This pass takes 150 ms in frame 150, and the host waits for it in frame 152. */
    static final String GRADING = VIEW + "PostProcessing/ColourGradingLookupTable";

    /** This pass runs only in the first frame, for longer than any other does in all of them. */
    static final String ONE_OFF = "Precompute/Irradiance";

    /** This pass has the name that the page would give to its group. */
    static final String STARRED = VIEW + "Transparency/*";

    static final String ODD_TAG = "</script>;x <!-- '\\";
    static final String PASS_FIELDS = "frame index label labelId kind queue startNs durationNs exclusiveNs workgroups";
    static final String FRAME_FIELDS =
            "frame sequence passes details droppedPasses spanNs idleNs wallNs waitNs presentNs pipelineNs otherPipelineNs hostEndNs";

    private static final int FRAMES = 300;
    private static final long MS = 1_000_000;
    private static final long USUAL_NS = 16 * MS;
    private static final List<String> NAMES = names();
    private static final int PART = NAMES.size();
    private static final int ONCE = PART + 1;
    private static final int UPLOAD = PART + 2;
    private static final int FIRST_ON_QUEUE_1 = 35;
    private static final String STACK =
            "game.World.loadChunk(World.java:120)\ngame.World.update(World.java:88)\ngame.Game.frame(Game.java:41)";

    private final Random random = new Random(1);
    private final long[] totalNs = new long[NAMES.size()];
    private final double opaqueMs;
    private long sequence;

    private EngineRun(double opaqueMs) {
        this.opaqueMs = opaqueMs;
    }

    private static List<String> names() {
        List<String> names = new ArrayList<>();
        IntStream.range(0, 4).forEach(i -> names.add(CASCADE + i));
        IntStream.range(0, 4).forEach(i -> names.add(VIEW + "Shadows/SpotLightShadowAtlas/Tile" + i));
        names.addAll(List.of(VIEW + "GBuffer/DepthPrepass", OPAQUE, VIEW + "GBuffer/SkinnedCharacters"));
        for (String step : List.of("Downsample", "HorizonSearch", "BilateralBlur")) {
            names.add(VIEW + "AmbientOcclusion/" + step);
        }
        for (String step : List.of("TiledLightCulling", "DirectLighting", "ScreenSpaceReflections", "VolumetricFog")) {
            names.add(VIEW + "Lighting/" + step);
        }
        names.addAll(List.of(WATER, STARRED));
        IntStream.range(0, 6).forEach(i -> names.add(VIEW + "PostProcessing/Bloom/Downsample/Mip" + i));
        IntStream.range(0, 6).forEach(i -> names.add(VIEW + "PostProcessing/Bloom/Upsample/Mip" + i));
        names.addAll(List.of(GRADING, VIEW + "PostProcessing/TemporalAntiAliasing", VIEW + "UserInterface"));
        IntStream.range(0, 5).forEach(i -> names.add("DeferredRenderer/AsyncCompute/ParticleSimulation/Emitter" + i));
        return names;
    }

    /** {@code opaqueMs} is the time of {@link #OPAQUE}. */
    static void write(Path file, double opaqueMs) throws IOException {
        try (Recording recording = new Recording()) {
            recording.start();
            commitDevice();
            for (int id = 0; id <= UPLOAD; id++) {
                String site = "engine.Passes.record(DeferredPasses.java:" + (100 + id) + ")";
                String label = id < PART
                        ? NAMES.get(id)
                        : List.of("terrain", ONE_OFF, "Textures.upload").get(id - PART);
                commit("Label", "labelId version label nameSource callSite", id, 1, label, "label", site);
            }
            EngineRun run = new EngineRun(opaqueMs);
            for (long number = 1; number <= FRAMES; number++) {
                if (number < 60 || number > 62) {
                    run.frame(number);
                }
            }
            commit("Drop", "frame frames cause", 62L, 3L, "capture");
            commit("SetAside", "labelId kind passes durationNs", UPLOAD, "transfer", 12L, 80 * MS);
            commit("SetAside", "labelId kind passes durationNs", -1, "", 3L, 0L);
            run.draws();
            recording.dump(file);
        }
    }

    static void commitDevice() {
        commit("Device", "format name driver periodNs clock", 1, "Made-up GPU", "", 1.0, "calibrated");
    }

    private long durationNs(int id, long number) {
        String name = NAMES.get(id);
        double ms = name.equals(OPAQUE) ? opaqueMs : name.contains("Mip") ? 0.05 : 0.15 + 0.07 * (id * 7 % 6);
        if (name.equals(WATER) && number >= 200 && number <= 240) {
            ms = 3;
        }
        return name.equals(GRADING) && number == 150
                ? 150 * MS
                : Math.round(ms * MS * (0.97 + 0.06 * random.nextDouble()));
    }

    private void frame(long number) {
        long[] endNs = {0, 2 * MS};
        for (int id = 0; id < NAMES.size(); id++) {
            int queue = id < FIRST_ON_QUEUE_1 ? 0 : 1;
            long ns = durationNs(id, number);
            commit(
                    "Pass",
                    PASS_FIELDS,
                    number,
                    id,
                    "",
                    id,
                    queue == 0 ? "render" : "compute",
                    queue,
                    endNs[queue],
                    ns,
                    ns,
                    256L * queue);
            commit(
                    "Statistics",
                    "frame index vertexInvocations clipperInvocations clipperPrimitives fragmentInvocations computeInvocations",
                    number,
                    id,
                    1_200_000L + number,
                    400_000L,
                    250_000L,
                    2_073_600L,
                    16_384L * queue);
            if (NAMES.get(id).equals(OPAQUE)) {
                commit(
                        "Part",
                        "frame index label labelId startNs durationNs",
                        number,
                        id,
                        "",
                        PART,
                        endNs[queue],
                        ns / 2);
            }
            endNs[queue] += ns;
            totalNs[id] += ns;
        }
        int passes = NAMES.size();
        if (number == 1) {
            commit("Pass", PASS_FIELDS, number, passes++, "", ONCE, "compute", 0, endNs[0], 556 * MS, 556 * MS, 0L);
            endNs[0] += 556 * MS;
        }
        long wallNs = USUAL_NS + random.nextInt(1_500_000);
        long waitNs = 9 * MS;
        if (number == 150) {
            hitch(number, endNs[0], "pass", NAMES.indexOf(GRADING), 150 * MS, "");
        } else if (number == 152) {
            wallNs += 140 * MS;
            waitNs += 140 * MS;
        } else if (number % 24 == 16 && number > 30) {
            wallNs = (number == 88 ? 90 : 40 + number % 17) * MS;
            hitch(number, wallNs, number == 88 ? "cpu" : "gc", -1, wallNs - USUAL_NS, number == 88 ? STACK : "");
        }
        commit(
                "Frame",
                FRAME_FIELDS,
                number,
                sequence++,
                passes,
                NAMES.size() + 1,
                number >= 100 && number < 110 ? 2 : 0,
                endNs[0],
                0L,
                wallNs,
                waitNs,
                MS,
                0L,
                0L,
                0L);
    }

    private static void hitch(long number, long frameNs, String cause, int labelId, long causeNs, String stack) {
        commit(
                "Hitch",
                "frame frameNs usualNs cause label labelId causeNs stack",
                number,
                frameNs,
                USUAL_NS,
                cause,
                "",
                labelId,
                causeNs,
                stack);
    }

    /** Of {@link #OPAQUE}, 60% go to a pipeline below {@link #ODD_TAG}, and 30% to a method beside it. */
    private void draws() {
        String node = "node parent kind text";
        commit("DrawNode", node, 1, 0, "method", "Scene.draw");
        commit("DrawNode", node, 2, 1, "method", "Terrain.draw");
        commit("DrawNode", node, 3, 2, "tag", ODD_TAG);
        commit("DrawNode", node, 4, 3, "pipeline", "terrain.frag");
        commit("DrawNode", node, 5, 1, "method", "Foliage.draw");
        String share = "labelId node durationNs floorNs stallNs samples";
        for (int id = 0; id < NAMES.size(); id++) {
            commit(
                    "DrawShare",
                    share,
                    id,
                    0,
                    totalNs[id],
                    totalNs[id] / (NAMES.get(id).equals(OPAQUE) ? 10 : 1),
                    0L,
                    sequence);
        }
        commit("DrawShare", share, ONCE, 0, 556 * MS, 556 * MS, 0L, 1L);
        int opaque = NAMES.indexOf(OPAQUE);
        commit("DrawShare", share, opaque, 4, totalNs[opaque] * 6 / 10, 0L, 0L, 50L);
        commit("DrawShare", share, opaque, 5, totalNs[opaque] * 3 / 10, 0L, 0L, 50L);
    }
}
