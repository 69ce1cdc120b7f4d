package io.gpupass.naming.rules;

import io.gpupass.model.Advisor;
import io.gpupass.model.Notices;
import io.gpupass.options.RuleOptions;
import java.lang.instrument.Instrumentation;
import java.util.HashMap;
import java.util.Map;

/** Suggests {@code engine=} once. It looks when the first device is there, by which time an engine has been loaded. */
public final class EngineHint implements Advisor {
    private final Instrumentation instrumentation;
    private final Notices notices;
    private boolean looked;

    public EngineHint(Instrumentation instrumentation, Notices notices) {
        this.instrumentation = instrumentation;
        this.notices = notices;
    }

    @Override
    public void review(boolean hadDevice, boolean last) {
        if (looked || !hadDevice) {
            return;
        }
        looked = true;
        Map<String, String> engineOfClass = new HashMap<>();
        for (String engine : RuleOptions.ENGINES) {
            for (String type : EngineRules.read(engine).classes()) {
                engineOfClass.put(type, engine);
            }
        }
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            String engine = engineOfClass.get(type.getName());
            if (engine != null) {
                notices.info("This program uses an engine that the agent knows: add engine=" + engine
                        + " to name passes and draws as the engine does.");
                return;
            }
        }
    }

    @Override
    public String remark() {
        return "";
    }
}
