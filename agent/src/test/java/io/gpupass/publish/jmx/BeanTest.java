package io.gpupass.publish.jmx;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.model.Report;
import io.gpupass.options.Options;
import io.gpupass.publish.state.State;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.management.JMException;
import javax.management.MBeanInfo;
import javax.management.ObjectName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BeanTest {
    private static final String NAME = "test:type=Bean";

    private final Bean bean = new Bean(new State(Options.parse("", Map.of()), null), NAME, () -> null);

    @AfterEach
    void unregister() {
        bean.unregister();
    }

    @Test
    void aNotificationComesFromTheBeansName() throws JMException {
        bean.register();
        List<Object> sources = new ArrayList<>();
        ManagementFactory.getPlatformMBeanServer()
                .addNotificationListener(
                        new ObjectName(NAME), (heard, any) -> sources.add(heard.getSource()), null, null);

        bean.send(Report.empty("", "", 0));

        assertThat(sources).containsExactly(new ObjectName(NAME));
    }

    @Test
    void everyItemIsDescribed() {
        MBeanInfo info = bean.getMBeanInfo();
        assertThat(info.getAttributes())
                .isNotEmpty()
                .noneMatch(item -> item.getDescription().equals(item.getName()));
        assertThat(info.getOperations())
                .isNotEmpty()
                .noneMatch(item -> item.getDescription().equals(item.getName()));
    }
}
