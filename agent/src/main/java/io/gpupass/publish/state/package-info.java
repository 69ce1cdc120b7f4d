/**
 * What host threads, the timing thread and the readers of the MXBean share: the devices with their reports, the open
 * measurements and the status. Any thread may enter.
 */
@NullMarked
package io.gpupass.publish.state;

import org.jspecify.annotations.NullMarked;
