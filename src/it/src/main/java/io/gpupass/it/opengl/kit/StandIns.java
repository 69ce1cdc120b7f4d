package io.gpupass.it.opengl.kit;

import io.gpupass.it.kit.Interposer;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.lwjgl.PointerBuffer;

/** Replaces functions of the driver's for the program, in the table that LWJGL's native methods read. */
public final class StandIns {
    private StandIns() {}

    public static void replace(Context context, long function, Interposer.Call call) {
        long standIn = Interposer.wrapper(function, call);
        PointerBuffer table = context.capabilities.getAddressBuffer();
        for (int i = 0; i < table.capacity(); i++) {
            if (table.get(i) == function) {
                table.put(i, standIn);
            }
        }
    }

    /** Every function that the driver lacks does nothing from now on. LWJGL gives them all one address. */
    public static void supplyMissing(Context context) {
        PointerBuffer table = context.capabilities.getAddressBuffer();
        List<Long> addresses =
                IntStream.range(0, table.capacity()).mapToObj(table::get).toList();
        long missing =
                Collections.max(addresses, Comparator.comparingInt(each -> Collections.frequency(addresses, each)));
        replace(context, missing, (real, a, b, c, d) -> 0);
    }
}
