package io.gpupass.boot;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

class SwitchTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            on                  | ON
            draws=on, "ON" ,    | ON
            on=yes              | ON
            on draws=on         | ON
            on,on=off           | OFF
            on=maybe            | UNKNOWN
            """)
    void theOption(String arguments, Switch position) {
        assertThat(Switch.option(arguments)).isNotNull();
        assertThat(Switch.parse(Switch.option(arguments))).isEqualTo(position);
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = {"", "draws=on", "only", "record=fog on.jfr", "record=on", "=,="})
    void otherArgumentsLeaveItToTheVariable(String arguments) {
        assertThat(Switch.option(arguments)).isNull();
    }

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
