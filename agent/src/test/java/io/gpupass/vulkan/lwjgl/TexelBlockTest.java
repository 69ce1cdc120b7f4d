package io.gpupass.vulkan.lwjgl;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Field;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.lwjgl.vulkan.VK10;

class TexelBlockTest {
    private static final Pattern CHANNEL = Pattern.compile("[RGBAEXDS](\\d+)");

    @Test
    void everyFormatOfVulkan10HasTheSizeThatItsNameGives() throws IllegalAccessException {
        int checked = 0;
        for (Field field : VK10.class.getFields()) {
            String name = field.getName();
            if (name.matches("VK_FORMAT_(?!FEATURE|UNDEFINED).*")) {
                assertThat(TexelBlock.of(field.getInt(null)))
                        .as(name)
                        .isEqualTo(blockOf(name.substring("VK_FORMAT_".length())));
                checked++;
            }
        }
        assertThat(checked).isEqualTo(184);
    }

    private static TexelBlock blockOf(String name) {
        String[] words = name.split("[_x]", -1);
        if (name.startsWith("ASTC")) {
            return new TexelBlock(16, Integer.parseInt(words[1]), Integer.parseInt(words[2]));
        }
        if (name.endsWith("BLOCK")) {
            return new TexelBlock(name.matches("(BC1|BC4|ETC2_R8G8B8(A1)?|EAC_R11)_.*") ? 8 : 16, 4, 4);
        }
        int bits = CHANNEL.matcher(words[0])
                .results()
                .mapToInt(channel -> Integer.parseInt(channel.group(1)))
                .sum();
        return new TexelBlock(name.contains("D24") ? 4 : bits / 8, 1, 1);
    }

    @Test
    void aBlockThatIsPartlyCoveredCountsWhole() {
        assertThat(new TexelBlock(8, 4, 4).bytesOf(5, 2)).isEqualTo(16);
    }
}
