package io.gpupass.api;

import javax.management.MBeanServerConnection;

/** The MBean server in which an agent registers its beans. */
interface Server {
    MBeanServerConnection connection();

    /** Returns false if it is known, without asking JMX, that there is no agent. */
    default boolean mayHaveAgent() {
        return true;
    }

    /** Does the same without waiting for an agent that has yet to register its bean. */
    default boolean mayHaveResults() {
        return true;
    }
}
