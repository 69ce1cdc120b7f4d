package io.gpupass.it.harness;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
import javax.management.openmbean.CompositeData;

/** The attributes of one MXBean at one moment, as open types. */
public record Bean(Map<?, ?> attributes) {
    public Object get(String attribute) {
        return requireNonNull(attributes.get(attribute), attribute);
    }

    public String status() {
        return (String) get("Status");
    }

    /** {@code Report}, {@code CurrentReport} or {@code Totals}. */
    public Report report(String attribute) {
        return new Report((CompositeData) get(attribute));
    }

    static Map<String, Bean> decode(String base64) {
        try (ObjectInputStream in = new ObjectInputStream(
                new ByteArrayInputStream(Base64.getDecoder().decode(base64)))) {
            Map<String, Bean> beans = new TreeMap<>();
            ((Map<?, ?>) in.readObject())
                    .forEach((name, attributes) -> beans.put((String) name, new Bean((Map<?, ?>) attributes)));
            return beans;
        } catch (IOException | ClassNotFoundException e) {
            throw new AssertionError("The bean is not made of open types", e);
        }
    }
}
