/**
 * Frames, passes and reports as data, with no logic about any graphics API. Any thread may use these types.
 */
@NullMarked
package io.gpupass.model;

import org.jspecify.annotations.NullMarked;
