// The maps from handles to values.
// #editions 2000 2010 2025

package partita.$edition$;

import $Encoding$.ByteWrapper;
import hla.$edition$.*;
import java.util.*;
import partita.jni.*;

// #each maps
/** One array in the order of the handles, since a map is made for each message and most are small. */
@SuppressWarnings("serial")
public final class $Kind$Values extends AbstractMap<$Kind$Handle, byte[]> implements $Kind$HandleValueMap {
  static final $Kind$HandleValueMapFactory FACTORY = $Kind$Values::new;
  private static final long serialVersionUID = 1;
  /** A federate's own guess at the size reserves no more than this. */
  private static final int MOST_RESERVED = 1 << 10;

  /** Each key is followed by its value. Null and foreign keys, whose number is zero, come together. */
  private Object[] slots;
  private int end;

  $Kind$Values(int capacity) {
    slots = new Object[2 * Math.max(1, Math.min(capacity, MOST_RESERVED))];
  }

  /** Writes them without the entries that an iterator would make. */
  void putInto(Request request) throws Failure {
    for (int slot = 0; slot < end; slot += 2) {
      request.putValue($Kind$Number.of(slots[slot]), (byte[]) slots[slot + 1]);
    }
  }

  @Override
  public int size() {
    return end / 2;
  }

  @Override
  public boolean containsKey(Object key) {
    return find(key) >= 0;
  }

  @Override
  public byte[] get(Object key) {
    int slot = find(key);
    return slot < 0 ? null : (byte[]) slots[slot + 1];
  }

  @Override
  public byte[] put($Kind$Handle key, byte[] value) {
    boolean isLast = end == 0 || $Kind$Number.of(key) > $Kind$Number.of(slots[end - 2]);
    int slot = isLast ? ~end : find(key);
    if (slot >= 0) {
      return exchange(slot, value);
    }
    slot = ~slot;
    if (end == slots.length) {
      slots = Arrays.copyOf(slots, 2 * end);
    }
    if (slot < end) {
      System.arraycopy(slots, slot, slots, slot + 2, end - slot);
    }
    slots[slot] = key;
    slots[slot + 1] = value;
    end += 2;
    return null;
  }

  @Override
  public byte[] remove(Object key) {
    int slot = find(key);
    if (slot < 0) {
      return null;
    }
    byte[] value = (byte[]) slots[slot + 1];
    end -= 2;
    System.arraycopy(slots, slot + 2, slots, slot, end - slot);
    Arrays.fill(slots, end, end + 2, null);
    return value;
  }

  @Override
  public void clear() {
    Arrays.fill(slots, 0, end, null);
    end = 0;
  }

  @Override
  public Set<Entry<$Kind$Handle, byte[]>> entrySet() {
    return new AbstractSet<Entry<$Kind$Handle, byte[]>>() {
      @Override
      public int size() {
        return end / 2;
      }

      @Override
      public Iterator<Entry<$Kind$Handle, byte[]>> iterator() {
        return new Entries();
      }
    };
  }

  // #if 2010 2025
  @Override
  public ByteWrapper getValueReference($Kind$Handle key) {
    byte[] value = get(key);
    return value == null ? null : new ByteWrapper(value);
  }

  @Override
  public ByteWrapper getValueReference($Kind$Handle key, ByteWrapper byteWrapper) {
    byte[] value = get(key);
    if (value == null) {
      return null;
    }
    byteWrapper.reassign(value, 0, value.length);
    return byteWrapper;
  }

  // #end
  /** Compares the values' bytes, where a plain map would compare the arrays' identities. */
  @Override
  public boolean equals(Object other) {
    return other instanceof $Kind$Values && keySet().equals((($Kind$Values) other).keySet())
        && keySet().stream().allMatch(key -> Arrays.equals(get(key), (($Kind$Values) other).get(key)));
  }

  @Override
  public int hashCode() {
    return keySet().stream().mapToInt(key -> Objects.hashCode(key) ^ Arrays.hashCode(get(key))).sum();
  }

  @Override
  public $Kind$Values clone() {
    $Kind$Values copy = new $Kind$Values(0);
    copy.slots = slots.clone();
    copy.end = end;
    return copy;
  }

  private byte[] exchange(int slot, byte[] value) {
    byte[] former = (byte[]) slots[slot + 1];
    slots[slot + 1] = value;
    return former;
  }

  /** The key's slot, or the complement of the one that it would have. */
  private int find(Object key) {
    int number = $Kind$Number.of(key);
    int low = 0;
    for (int high = end; low < high;) {
      int middle = (low + high) >>> 2 << 1;
      if ($Kind$Number.of(slots[middle]) < number) {
        low = middle + 2;
      } else {
        high = middle;
      }
    }
    for (; low < end && $Kind$Number.of(slots[low]) == number; low += 2) {
      if (number != 0 || Objects.equals(key, slots[low])) {
        return low;
      }
    }
    return ~low;
  }

  private final class Entries implements Iterator<Entry<$Kind$Handle, byte[]>> {
    private int next;
    private int expectedEnd = end;
    private boolean canRemove;

    @Override
    public boolean hasNext() {
      return next < expectedEnd;
    }

    @Override
    public Entry<$Kind$Handle, byte[]> next() {
      if (end != expectedEnd) {
        throw new ConcurrentModificationException();
      } else if (!hasNext()) {
        throw new NoSuchElementException();
      }
      canRemove = true;
      next += 2;
      return new SimpleEntry<$Kind$Handle, byte[]>(($Kind$Handle) slots[next - 2], (byte[]) slots[next - 1]) {
        @Override
        public byte[] setValue(byte[] value) {
          $Kind$Values.this.replace(getKey(), value);
          return super.setValue(value);
        }
      };
    }

    @Override
    public void remove() {
      if (!canRemove) {
        throw new IllegalStateException();
      }
      canRemove = false;
      next -= 2;
      $Kind$Values.this.remove(slots[next]);
      expectedEnd = end;
    }
  }
}

// #end
