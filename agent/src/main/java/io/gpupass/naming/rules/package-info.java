/**
 * Names and tags from the program's own methods and objects. Nothing here knows a graphics API.
 *
 * <p>Host threads enter it from woven methods, and when a wing asks {@link io.gpupass.naming.rules.ThreadRules}. They
 * take no lock and allocate nothing, except for a text or a class that is new. The timing thread words the messages.
 */
@NullMarked
package io.gpupass.naming.rules;

import org.jspecify.annotations.NullMarked;
