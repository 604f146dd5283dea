package java.util;

import jfence.internal.EntrySet;

/** A hash table that keeps its mappings in order of insertion, or of use. */
public class LinkedHashMap<K, V> extends HashMap<K, V> implements SequencedMap<K, V> {
    private static final class Link<K, V> extends HashMap.Node<K, V> {
        Link<K, V> older;
        Link<K, V> newer;

        Link(K key, V value) {
            super(key, value);
        }
    }

    private Link<K, V> oldest;
    private Link<K, V> newest;
    private boolean inOrderOfUse;

    public LinkedHashMap() {
        linked = true;
    }

    public LinkedHashMap(int capacity) {
        this(capacity, 0.75f, false);
    }

    public LinkedHashMap(int capacity, float loadFactor) {
        this(capacity, loadFactor, false);
    }

    public LinkedHashMap(int capacity, float loadFactor, boolean inOrderOfUse) {
        super(capacity, loadFactor);
        linked = true;
        this.inOrderOfUse = inOrderOfUse;
    }

    public LinkedHashMap(Map<? extends K, ? extends V> initial) {
        this();
        evicts = false;
        copyFrom(initial);
        evicts = true;
    }

    /** False while the constructor copies, when a subclass's fields are not yet set. */
    private boolean evicts = true;

    protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
        return false;
    }

    private Link<K, V> append(Link<K, V> link) {
        link.older = newest;
        link.newer = null;
        if (newest == null)
            oldest = link;
        else
            newest.newer = link;
        return newest = link;
    }

    HashMap.Node<K, V> newLinked(K key, V value) {
        return append(new Link<K, V>(key, value));
    }

    void inserted() {
        Link<K, V> eldest = oldest;
        if (evicts && removeEldestEntry(eldest) && find(eldest.key) == eldest) unlink(eldest);
    }

    void used(HashMap.Node<K, V> node) {
        if (!inOrderOfUse || node == newest) return;
        removed(node);
        append((Link<K, V>) node);
        changes++;
    }

    void removed(HashMap.Node<K, V> node) {
        Link<K, V> link = (Link<K, V>) node;
        if (link.older == null)
            oldest = link.newer;
        else
            link.older.newer = link.newer;
        if (link.newer == null)
            newest = link.older;
        else
            link.newer.older = link.older;
        link.older = null;
        link.newer = null;
    }

    HashMap.Node<K, V> linkedAfter(HashMap.Node<K, V> node) {
        return node == null ? oldest : ((Link<K, V>) node).newer;
    }

    void forgetLinks() {
        oldest = null;
        newest = null;
    }

    public void clear() {
        super.clear();
        forgetLinks();
    }

    public V putFirst(K key, V value) {
        return putAt(true, key, value);
    }

    public V putLast(K key, V value) {
        return putAt(false, key, value);
    }

    /** The mapping takes its place before the eldest may be evicted. */
    private V putAt(boolean isFirst, K key, V value) {
        boolean isNew = find(key) == null;
        evicts = false;
        V old = store(key, value, true);
        evicts = true;
        Link<K, V> link = (Link<K, V>) find(key);
        if (link != (isFirst ? oldest : newest)) {
            removed(link);
            if (isFirst) {
                link.newer = oldest;
                oldest.older = link;
                oldest = link;
            } else {
                append(link);
            }
            changes++;
        }
        if (isNew) inserted();
        return old;
    }

    public SequencedMap<K, V> reversed() {
        return new Reversed();
    }

    private final class Reversed extends AbstractMap<K, V> implements SequencedMap<K, V> {
        public int size() {
            return LinkedHashMap.this.size();
        }

        public boolean containsKey(Object key) {
            return LinkedHashMap.this.containsKey(key);
        }

        public V get(Object key) {
            return LinkedHashMap.this.get(key);
        }

        public V put(K key, V value) {
            return LinkedHashMap.this.put(key, value);
        }

        public V remove(Object key) {
            return LinkedHashMap.this.remove(key);
        }

        public void clear() {
            LinkedHashMap.this.clear();
        }

        public V putFirst(K key, V value) {
            return putAt(false, key, value);
        }

        public V putLast(K key, V value) {
            return putAt(true, key, value);
        }

        public SequencedMap<K, V> reversed() {
            return LinkedHashMap.this;
        }

        public Set<Map.Entry<K, V>> entrySet() {
            return new EntrySet<K, V>(this) {
                public Iterator<Map.Entry<K, V>> iterator() {
                    return new Backwards();
                }
            };
        }
    }

    private final class Backwards implements Iterator<Map.Entry<K, V>> {
        private Link<K, V> next = newest;
        private Link<K, V> returned;
        private int expected = changes;

        public boolean hasNext() {
            return next != null;
        }

        public Map.Entry<K, V> next() {
            if (changes != expected) throw new ConcurrentModificationException();
            if (next == null) throw new NoSuchElementException();
            returned = next;
            next = next.older;
            return returned;
        }

        public void remove() {
            if (returned == null) throw new IllegalStateException();
            if (changes != expected) throw new ConcurrentModificationException();
            unlink(returned);
            returned = null;
            expected = changes;
        }
    }
}
