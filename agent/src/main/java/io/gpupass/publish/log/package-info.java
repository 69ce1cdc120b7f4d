/**
 * Writes the log lines. Any thread may queue a message; appenders run on {@code gpupass-log}.
 */
@NullMarked
package io.gpupass.publish.log;

import org.jspecify.annotations.NullMarked;
