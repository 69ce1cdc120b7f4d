/**
 * Names and tags from the program's own methods and objects. Nothing here knows a graphics API.
 *
 * <p>Host threads enter it from woven methods, and to ask {@link io.gpupass.naming.rules.ThreadRules} for a name. They take no lock and allocate nothing, except for a text or a class that is new. The timing thread builds the messages.
 */
@NullMarked
package io.gpupass.naming.rules;

import org.jspecify.annotations.NullMarked;
