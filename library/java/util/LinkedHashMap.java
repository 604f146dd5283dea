package java.util;

/** A hash table that keeps its mappings in order of insertion, or of use. */
public class LinkedHashMap<K, V> extends HashMap<K, V> implements Map<K, V> {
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
}
