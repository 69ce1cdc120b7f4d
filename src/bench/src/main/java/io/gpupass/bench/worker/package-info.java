/**
 * What runs inside a measured JVM, on its main thread: it turns the driver's requests into frames and readings. It sees
 * the agent as any user does, through JMX.
 */
@NullMarked
package io.gpupass.bench.worker;

import org.jspecify.annotations.NullMarked;
