// HLA 1.3's sets of handles, and its handles with values.
// #editions 1998

package partita.rti;

import hla.rti.*;
import java.io.Serializable;
import java.util.Arrays;

/** Ascending handles. */
public abstract class HandleSet implements Cloneable, Serializable {
  private static final long serialVersionUID = 1;

  /** Replaced and never changed, so that clones and iterators share it. */
  private int[] handles = {};

  HandleSet() {}

  public void add(int handle) {
    int index = -1 - Arrays.binarySearch(handles, handle);
    if (index >= 0) {
      int[] longer = Arrays.copyOf(handles, handles.length + 1);
      System.arraycopy(handles, index, longer, index + 1, handles.length - index);
      longer[index] = handle;
      handles = longer;
    }
  }

  public void remove(int handle) {
    handles = Arrays.stream(handles).filter(other -> other != handle).toArray();
  }

  public boolean isMember(int handle) {
    return Arrays.binarySearch(handles, handle) >= 0;
  }

  public void empty() {
    handles = new int[0];
  }

  public boolean isEmpty() {
    return size() == 0;
  }

  public int size() {
    return handles.length;
  }

  public HandleIterator handles() {
    return new Cursor(handles);
  }

  @Override
  public Object clone() {
    try {
      return super.clone();
    } catch (CloneNotSupportedException impossible) {
      throw new AssertionError(impossible);
    }
  }

  @Override
  public boolean equals(Object other) {
    return other != null && getClass() == other.getClass()
        && Arrays.equals(handles, ((HandleSet) other).handles);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(handles);
  }

  @Override
  public String toString() {
    return Arrays.toString(handles);
  }
}

// #each sets-1.3
public final class $Kind$Set extends HandleSet implements $Kind$HandleSet {
  private static final long serialVersionUID = 1;

  $Kind$Set() {}
}

// #end
final class Cursor implements HandleIterator {
  private final int[] handles;
  private int index = -1;
  /** Some federates never call {@code first}, and ask {@code isValid} whether there is a next handle. */
  private int ahead = 1;

  Cursor(int[] handles) {
    this.handles = handles;
  }

  @Override
  public int first() {
    index = -1;
    ahead = 0;
    return next();
  }

  @Override
  public boolean isValid() {
    return index + ahead < handles.length;
  }

  @Override
  public int next() {
    index = Math.min(index + 1, handles.length);
    return index < handles.length ? handles[index] : -1;
  }
}

/** Handles with their values, in the order of adding. */
public abstract class HandleValues {
  int[] handles;
  byte[][] values;
  int size;

  HandleValues(int capacity) {
    handles = new int[capacity];
    values = new byte[capacity][];
  }

  public int size() {
    return size;
  }

  public int getHandle(int index) throws ArrayIndexOutOfBounds {
    return handles[checked(index)];
  }

  public byte[] getValueReference(int index) throws ArrayIndexOutOfBounds {
    return values[checked(index)];
  }

  public byte[] getValue(int index) throws ArrayIndexOutOfBounds {
    return getValueReference(index).clone();
  }

  public int getValueLength(int index) throws ArrayIndexOutOfBounds {
    return getValueReference(index).length;
  }

  final int checked(int index) throws ArrayIndexOutOfBounds {
    if (index < 0 || index >= size) {
      throw new ArrayIndexOutOfBounds("there is no index " + index + " among " + size + " values");
    }
    return index;
  }
}

public final class Supplied extends HandleValues implements SuppliedAttributes, SuppliedParameters {
  /** No handle here is larger, so a larger one needs no search. */
  private int ceiling;

  Supplied() {
    super(4);
  }

  /** A second value for a handle replaces the first. */
  @Override
  public void add(int handle, byte[] value) {
    int index = handle > ceiling ? size : indexOf(handle);
    ceiling = Math.max(ceiling, handle);
    if (index == handles.length) {
      handles = Arrays.copyOf(handles, 2 * size);
      values = Arrays.copyOf(values, 2 * size);
    }
    handles[index] = handle;
    values[index] = value;
    size = Math.max(size, index + 1);
  }

  @Override
  public void remove(int handle) throws ArrayIndexOutOfBounds {
    int index = indexOf(handle);
    if (index == size) {
      throw new ArrayIndexOutOfBounds("there is no value for handle " + handle);
    }
    removeAt(index);
  }

  @Override
  public void removeAt(int index) throws ArrayIndexOutOfBounds {
    int following = size - checked(index) - 1;
    System.arraycopy(handles, index + 1, handles, index, following);
    System.arraycopy(values, index + 1, values, index, following);
    values[--size] = null;
  }

  @Override
  public void empty() {
    Arrays.fill(values, 0, size, null);
    size = 0;
    ceiling = 0;
  }

  /** The size, if there is no such handle. */
  private int indexOf(int handle) {
    int index = 0;
    while (index < size && handles[index] != handle) {
      index++;
    }
    return index;
  }
}

public final class Retraction implements EventRetractionHandle, Serializable {
  private static final long serialVersionUID = 1;

  /** Zero for an event that cannot be retracted. */
  final long number;

  Retraction(long number) {
    this.number = number;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Retraction && number == ((Retraction) other).number;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(number);
  }

  @Override
  public String toString() {
    return Long.toString(number);
  }
}
