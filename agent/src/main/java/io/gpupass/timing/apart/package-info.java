/**
 * The work that a ranking by frame would hide or misplace: what was set aside, and passes that ran only once. The
 * timing thread enters it, and so does the reader of a recording.
 */
@NullMarked
package io.gpupass.timing.apart;

import org.jspecify.annotations.NullMarked;
