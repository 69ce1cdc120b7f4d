package io.gpupass.bench.workload;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One pass in which four systems draw with one pipeline, so that only their Java stacks tell them apart.
 *
 * @param draws how many draws each of {@link #SYSTEMS} makes
 * @param sidesPx the side of each system's triangles
 * @param interleaved whether the systems take turns, instead of drawing one after the other
 * @param ballast whether a heavy pass comes first, which keeps the GPU busy while small draws are recorded
 */
public record Landscape(List<Integer> draws, List<Integer> sidesPx, boolean interleaved, boolean ballast)
        implements Serializable {
    /** The methods that draw, as the agent names them. */
    public static final List<String> SYSTEMS = List.of("Terrain.draw", "Water.draw", "Foliage.draw", "Sky.draw");

    public static final int SIZE_PX = 1024;

    public Landscape without(int system) {
        return new Landscape(with(draws, system, 0), sidesPx, interleaved, ballast);
    }

    public Landscape only(int system) {
        return new Landscape(with(List.of(0, 0, 0, 0), system, draws.get(system)), sidesPx, false, false);
    }

    public Landscape withSide(int system, int sidePx) {
        return new Landscape(draws, with(sidesPx, system, sidePx), interleaved, ballast);
    }

    private static List<Integer> with(List<Integer> values, int index, int value) {
        return IntStream.range(0, values.size())
                .mapToObj(i -> i == index ? value : values.get(i).intValue())
                .toList();
    }
}
