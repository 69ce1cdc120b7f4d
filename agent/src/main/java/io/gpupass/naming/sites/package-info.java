/**
 * Names a pass after the code that began it. Recording, submitting and timing threads enter it.
 */
@NullMarked
package io.gpupass.naming.sites;

import org.jspecify.annotations.NullMarked;
