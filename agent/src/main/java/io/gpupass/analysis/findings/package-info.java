/**
 * Says what is wrong with a recorded run, and where. Each finding is a plain rule over a {@code Summary}, and claims
 * only what was measured. Only the command line's thread enters it.
 */
@NullMarked
package io.gpupass.analysis.findings;

import org.jspecify.annotations.NullMarked;
