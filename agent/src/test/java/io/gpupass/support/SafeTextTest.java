package io.gpupass.support;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SafeTextTest {
    @ParameterizedTest
    @ValueSource(ints = {0, '\n', '\r', 0x1B, 0x7F, 0x85, 0x9B, 0x2028, 0x2029, 0x202E, 0x2066, 0x2069, 0xD83D, 0xDE00})
    void whatBreaksOrReordersALineIsReplaced(int unsafe) {
        assertThat(SafeText.oneLine("a" + (char) unsafe + "b", '?')).isEqualTo("a?b");
    }

    @Test
    void otherScriptsAndWholeEmojiStay() {
        String text = "影 ظل \uD83D\uDE00 a|b ${HOME}";

        assertThat(SafeText.oneLine(text, '?')).isEqualTo(text);
    }

    @Test
    void aFaultIsOneLineWithItsPlace() {
        assertThat(SafeText.fault(new IllegalStateException("one\ntwo")))
                .contains("IllegalStateException: one two at io.gpupass.support.SafeTextTest.");
    }

    @Test
    void aLongFaultIsCutAndKeepsItsPlace() {
        assertThat(SafeText.fault(new IllegalStateException("x".repeat(5_000))))
                .hasSizeLessThan(500)
                .contains("x at io.gpupass.support.SafeTextTest.");
    }
}
