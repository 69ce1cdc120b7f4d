/**
 * Reads the host's strings and makes them fit to be names. It keeps no state, and any thread may enter it.
 */
@NullMarked
package io.gpupass.naming.text;

import org.jspecify.annotations.NullMarked;
