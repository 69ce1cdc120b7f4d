package io.gpupass.support;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A map with handles or hashes as keys. Reading it takes no lock and allocates nothing. A removed key keeps its node
 * until the table is rebuilt, so a handle that the driver hands out again costs no allocation.
 */
public final class LongMap<V> {
    private static final int MIN_CAPACITY = 4;

    private static final class Node<V> {
        final long key;
        volatile @Nullable V value;

        Node(long key) {
            this.key = key;
        }
    }

    private volatile @Nullable Node<V>[] table = newTable(MIN_CAPACITY);
    private int nodes;
    private int size;

    /** Folds a value into a 64-bit hash. Keys made this way are taken to be distinct. */
    public static long mix(long hash, long value) {
        long mixed = (Long.rotateLeft(hash, 23) ^ value) * 0x9E3779B97F4A7C15L + 1;
        return (mixed ^ (mixed >>> 31)) * 0xBF58476D1CE4E5B9L;
    }

    public @Nullable V get(long key) {
        Node<V>[] slots = table;
        int mask = slots.length - 1;
        for (int at = start(key) & mask; ; at = (at + 1) & mask) {
            Node<V> node = slots[at];
            if (node == null) {
                return null;
            }
            if (node.key == key) {
                return node.value;
            }
        }
    }

    /** Returns the previous value. */
    public synchronized @Nullable V put(long key, V value) {
        Node<V> node = table[slot(table, key)];
        if (node == null) {
            if (2 * (nodes + 1) > table.length) {
                rebuild();
            }
            node = new Node<>(key);
            table[slot(table, key)] = node;
            nodes++;
        }
        V before = node.value;
        node.value = value;
        size += before == null ? 1 : 0;
        return before;
    }

    public synchronized @Nullable V remove(long key) {
        Node<V> node = table[slot(table, key)];
        V before = node == null ? null : node.value;
        if (node != null && before != null) {
            node.value = null;
            size--;
        }
        return before;
    }

    public synchronized void removeIf(Predicate<V> unwanted) {
        for (Node<V> node : table) {
            V value = node == null ? null : node.value;
            if (node != null && value != null && unwanted.test(value)) {
                node.value = null;
                size--;
            }
        }
    }

    public void clear() {
        removeIf(any -> true);
    }

    public synchronized int size() {
        return size;
    }

    public synchronized List<V> values() {
        List<V> values = new ArrayList<>(size);
        for (Node<V> node : table) {
            V value = node == null ? null : node.value;
            if (value != null) {
                values.add(value);
            }
        }
        return values;
    }

    private void rebuild() {
        // The new table has room for as many removed keys as live ones, and for a few more if keys have been removed.
        int wanted = 4 * (size + 1) + (nodes > size ? 32 : 0);
        Node<V>[] rebuilt = newTable(Integer.highestOneBit(wanted - 1) * 2);
        for (Node<V> node : table) {
            if (node != null && node.value != null) {
                rebuilt[slot(rebuilt, node.key)] = node;
            }
        }
        nodes = size;
        table = rebuilt;
    }

    private static <V> int slot(@Nullable Node<V>[] slots, long key) {
        int mask = slots.length - 1;
        int at = start(key) & mask;
        for (Node<V> node = slots[at]; node != null && node.key != key; node = slots[at]) {
            at = (at + 1) & mask;
        }
        return at;
    }

    private static int start(long key) {
        return (int) ((key * 0x9E3779B97F4A7C15L) >>> 32);
    }

    @SuppressWarnings("unchecked")
    private static <V> Node<V>[] newTable(int capacity) {
        return (Node<V>[]) new Node<?>[capacity];
    }

    /** Mixes a text into a key, without allocating. */
    public static long mix(long start, CharSequence text) {
        long key = mix(start, text.length());
        for (int i = 0; i < text.length(); i++) {
            key = mix(key, text.charAt(i));
        }
        return key;
    }
}
