package io.gpupass.it.mods;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.spongepowered.asm.service.IGlobalPropertyService;
import org.spongepowered.asm.service.IPropertyKey;

/** The map of properties that Mixin needs from a launcher. */
@SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The interface is Mixin's.
public final class Blackboard implements IGlobalPropertyService {
    private record Key(String name) implements IPropertyKey {}

    private final Map<IPropertyKey, Object> values = new HashMap<>();

    @Override
    public IPropertyKey resolveKey(String name) {
        return new Key(name);
    }

    @Override
    public <T> @Nullable T getProperty(IPropertyKey key) {
        return (T) values.get(key);
    }

    @Override
    public <T> T getProperty(IPropertyKey key, T fallback) {
        return (T) values.getOrDefault(key, fallback);
    }

    @Override
    public String getPropertyString(IPropertyKey key, String fallback) {
        return getProperty(key, fallback);
    }

    @Override
    public void setProperty(IPropertyKey key, Object value) {
        values.put(key, value);
    }
}
