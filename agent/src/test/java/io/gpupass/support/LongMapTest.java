package io.gpupass.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LongMapTest {
    @Property(seed = "4", tries = 40)
    void itBehavesAsAMap(@ForAll long seed) {
        Random random = new Random(seed);
        LongMap<Integer> map = new LongMap<>();
        Map<Long, Integer> model = new HashMap<>();
        int keys = 1 + random.nextInt(2_000);
        int alignment = random.nextInt(56);
        for (int i = 0; i < 3_000; i++) {
            long key = (long) (random.nextInt(keys) - 1) << alignment;
            switch (random.nextInt(4)) {
                case 0, 1 -> assertThat(map.put(key, i)).isEqualTo(model.put(key, i));
                case 2 -> assertThat(map.remove(key)).isEqualTo(model.remove(key));
                default -> assertThat(map.get(key)).isEqualTo(model.get(key));
            }
        }
        map.removeIf(value -> value % 3 == 0);
        model.values().removeIf(value -> value % 3 == 0);
        assertThat(map.size()).isEqualTo(model.size());
        assertThat(map.values().stream().sorted())
                .isEqualTo(model.values().stream().sorted().toList());
    }

    @Test
    void aReaderNeverMissesAKeyWhileOthersComeAndGo() {
        LongMap<String> map = new LongMap<>();
        map.put(-1, "kept");
        CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> {
            for (long key = 0; key < 200_000; key++) {
                map.put(key, "");
                map.remove(key - 100 < 0 ? 1 << 30 : key - 100);
            }
        });
        int misses = 0;
        do {
            misses += map.get(-1) == null ? 1 : 0;
        } while (!writer.isDone());
        writer.join();
        assertThat(misses).isZero();
    }
}
