package io.gpupass.weave;

/**
 * One graphics API, or one purpose for which it is hooked, as the weaving sees it. Each gets a hook of its own. Where
 * several hook one method, the one that is listed last runs first before the call, and last after it.
 */
public interface Api {
    /** Returns true if this class of LWJGL's, such as {@code org/lwjgl/vulkan/VK10}, has methods to hook. */
    boolean hasClass(String internalName);

    /** Is called for every class that the host loads, so it must be quick. */
    default void loading(String internalName) {}

    /** Is given the classes that were loaded before the agent. Those that {@link #hasClass} then accepts are retransformed. */
    default void loadedEarlier(Class<?>[] classes) {}

    /** Returns the methods to hook. It is called only after one of the API's classes has been loaded. */
    CallTable calls();

    /**
     * Returns the name of the hook's subclass. Its package is loaded anew for each copy of LWJGL, and may name that copy's classes.
     */
    String hookClass();

    /** Creates the hook. {@code type} is the {@link #hookClass}, linked to one copy of LWJGL. */
    Object newHook(Class<?> type) throws ReflectiveOperationException;

    /** The hook cannot be used with one copy of LWJGL, whose calls therefore go untimed. */
    void cannotLink(Throwable cause);

    /** A class could not be woven. Some calls will go unseen, so nothing may be added to the host's work any more. */
    void cannotWeave(Throwable cause);
}
