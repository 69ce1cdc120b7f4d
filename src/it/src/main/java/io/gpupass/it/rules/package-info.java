/** Host programs whose names, tags and frames come from rules. Their main threads enter it, and one that they start. */
@NullMarked
package io.gpupass.it.rules;

import org.jspecify.annotations.NullMarked;
