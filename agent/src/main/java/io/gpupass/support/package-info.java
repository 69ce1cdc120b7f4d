/** Small tools that every layer may use: threads, a queue, a map of handles and safe text. Any thread may enter. */
@NullMarked
package io.gpupass.support;

import org.jspecify.annotations.NullMarked;
