/** Starts a JVM for each variant, has them take turns and prints the tables. One thread, and a reader for each JVM. */
@NullMarked
package io.gpupass.bench.driver;

import org.jspecify.annotations.NullMarked;
