/**
 * Small tools that every layer may use: threads and their queues, a map of handles, safe and short text, and tables. Any
 * thread may enter.
 */
@NullMarked
package io.gpupass.support;

import org.jspecify.annotations.NullMarked;
