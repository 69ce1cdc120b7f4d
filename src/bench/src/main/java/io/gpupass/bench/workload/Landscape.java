package io.gpupass.bench.workload;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * One pass in which four systems draw with one pipeline, so that only their Java stacks tell them apart.
 *
 * @param draws how many draws each of {@link #SYSTEMS} makes
 * @param sidesPx the side of each system's triangles
 * @param interleaved whether the systems take turns, instead of drawing one after the other
 * @param ballastPx the side of one heavy triangle in a pass that comes first, which keeps the GPU busy while small
 *     draws are recorded; 0 for no such pass
 */
public record Landscape(List<Integer> draws, List<Integer> sidesPx, boolean interleaved, int ballastPx)
        implements Serializable {
    /** The methods that draw, as the agent names them. */
    public static final List<String> SYSTEMS = List.of("Terrain.draw", "Water.draw", "Foliage.draw", "Sky.draw");

    public static final int SIZE_PX = 1024;
    public static final int BALLAST_STEPS = 512;

    public static Landscape ofOneSystem(int draws, int sidePx) {
        return new Landscape(List.of(draws, 0, 0, 0), List.of(sidePx, 0, 0, 0), false, 0);
    }

    public int passes() {
        return ballastPx > 0 ? 2 : 1;
    }

    public Landscape without(int system) {
        List<Integer> fewer = new ArrayList<>(draws);
        fewer.set(system, 0);
        return new Landscape(fewer, sidesPx, interleaved, ballastPx);
    }
}
