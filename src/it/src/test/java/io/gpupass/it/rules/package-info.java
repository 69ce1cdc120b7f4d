/** Tests of the options that weave the program's own methods. */
@NullMarked
package io.gpupass.it.rules;

import org.jspecify.annotations.NullMarked;
