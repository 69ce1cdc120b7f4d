/**
 * Small tools that every layer may use: threads and their queues, a map of handles, safe and short text, tables, and
 * the numbers in a Flight Recorder file. Any thread may enter.
 */
@NullMarked
package io.gpupass.support;

import org.jspecify.annotations.NullMarked;
