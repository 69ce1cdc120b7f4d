package io.gpupass.bench.worker;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.InputStreamReader;

/** Answers requests until its input ends. A failure ends the JVM, with the cause on standard error. */
public final class Worker {
    private Worker() {}

    public static void main(String[] args) throws Exception {
        var in = new BufferedReader(new InputStreamReader(System.in, US_ASCII));
        Host host = new Host();
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            System.out.println(Wire.MARK + Wire.encode(((Request<?>) Wire.decode(line)).answer(host)));
        }
        host.close();
    }
}
