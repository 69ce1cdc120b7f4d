package io.gpupass.boot;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

class SwitchTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"1", "true", "on", "yes", "TRUE", " On ", "\"1\"", "' yes '", "1\r", "\u201con\u201d", "\u00a01"
            })
    void on(String value) {
        assertThat(Switch.parse(value)).isEqualTo(Switch.ON);
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = {"", " ", "\"\"", "0", "false", "off", "no", "OFF", " 'No' "})
    void off(String value) {
        assertThat(Switch.parse(value)).isEqualTo(Switch.OFF);
    }

    @ParameterizedTest
    @ValueSource(strings = {"2", "01", "y", "enabled", "o n", "true,", "on=1"})
    void unknown(String value) {
        assertThat(Switch.parse(value)).isEqualTo(Switch.UNKNOWN);
    }
}
