package io.gpupass.publish.jmx;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.model.PassTimingMXBean;
import io.gpupass.options.Options;
import io.gpupass.publish.state.State;
import java.util.Map;
import javax.management.JMException;
import javax.management.MBeanInfo;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

class BeanTest {
    @Test
    void everyItemIsDescribed() throws JMException {
        State state = new State(Options.parse("", Map.of()), null);
        MBeanInfo info = new Bean(new ObjectName(PassTimingMXBean.NAME), new PassTiming(state, () -> null), () -> {})
                .getMBeanInfo();
        assertThat(info.getAttributes())
                .isNotEmpty()
                .noneMatch(item -> item.getDescription().equals(item.getName()));
        assertThat(info.getOperations())
                .isNotEmpty()
                .noneMatch(item -> item.getDescription().equals(item.getName()));
    }
}
