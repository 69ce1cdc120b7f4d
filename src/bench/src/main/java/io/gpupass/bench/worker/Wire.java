package io.gpupass.bench.worker;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.Base64;

/** One object a line, on the pipes between the driver and its own child. Vulkan layers write to the same pipe. */
public final class Wire {
    public static final String MARK = "@reply ";

    private Wire() {}

    public static String encode(Serializable message) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(message);
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    public static Object decode(String line) throws IOException {
        try (var in = new ObjectInputStream(
                new ByteArrayInputStream(Base64.getDecoder().decode(line)))) {
            return in.readObject();
        } catch (ClassNotFoundException e) {
            throw new IOException(e);
        }
    }
}
