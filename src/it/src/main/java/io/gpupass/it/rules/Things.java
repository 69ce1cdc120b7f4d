package io.gpupass.it.rules;

import org.jspecify.annotations.Nullable;

/** The objects that rules read. Only the agent reads their private members. */
@SuppressWarnings({"UnusedVariable", "UnusedMethod"})
final class Things {
    private Things() {}

    enum Quality {
        HIGH {
            @Override
            public String toString() {
                throw new AssertionError("toString ran");
            }
        }
    }

    record Mesh(@Nullable Object name) {}

    static class Base {
        private final String name;

        Base(String name) {
            this.name = name;
        }

        private String getName() {
            return "the getter, though there is a field";
        }
    }

    static final class Derived extends Base {
        Derived(String name) {
            super(name);
        }
    }

    static final class Computed {
        private String getName() {
            return "computed";
        }
    }

    static final class Counted {
        private final int name = 123_456;
    }

    static final class Measured {
        private float getName() {
            return 0.1f;
        }
    }

    static final class Failing {
        private final Error failure = new AssertionError("a getter failed");

        private String getName() {
            throw failure;
        }
    }

    static final class Opaque {
        @Override
        public String toString() {
            throw new AssertionError("toString ran");
        }
    }
}
