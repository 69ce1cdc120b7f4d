/**
 * Names a pass after the code that began it, without walking the stack for every pass.
 *
 * <p>Recording threads enter at {@link io.gpupass.naming.sites.SiteFinder}, the submitting thread at
 * {@link io.gpupass.naming.sites.SitePasses}, and the agent's own threads at
 * {@link io.gpupass.naming.sites.SiteTitles}. docs/design.md explains the heuristics.
 */
@NullMarked
package io.gpupass.naming.sites;

import org.jspecify.annotations.NullMarked;
