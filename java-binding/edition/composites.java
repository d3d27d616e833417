// Records and arrays.
// #editions 2000 2010 2025

package partita.$edition$;

import $Encoding$.*;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;

/** Members in a row, each on its boundary, with no padding after the last. */
public abstract class Sequence<S extends DataElement, T extends DataElement> extends Element<S> {
  final List<T> members = new ArrayList<>();

  Sequence() {}

  static int widestBoundary(Collection<? extends DataElement> elements) {
    int widest = 1;
    for (DataElement element : elements) {
      widest = Math.max(widest, boundaryOf(element));
    }
    return widest;
  }

  public int size() {
    return members.size();
  }

  public T get(int index) {
    return members.get(index);
  }

  public Iterator<T> iterator() {
    return Collections.unmodifiableList(members).iterator();
  }

  @Override
  public int getOctetBoundary() {
    return widestBoundary(members);
  }

  @Override
  public int getEncodedLength() {
    return endFrom(0);
  }

  @Override
  public String toString() {
    return members.toString();
  }

  final void append(T member) {
    members.add(Objects.requireNonNull(member, "a member of a record or an array is null"));
  }

  final int endFrom(int start) {
    int end = start;
    for (T member : members) {
      end = Octets.aligned(end, boundaryOf(member)) + lengthOf(member);
    }
    return end;
  }

  @Override
  void write(ByteWrapper out) {
    for (T member : members) {
      writeMember(member, out);
    }
  }

  @Override
  void read(ByteWrapper in) throws DecoderException {
    for (T member : members) {
      readMember(member, in);
    }
  }
}

public final class FixedRecord extends Sequence<HLAfixedRecord, DataElement> implements HLAfixedRecord {
  FixedRecord() {}

  @Override
  public void add(DataElement field) {
    append(field);
  }
}

// #if 2010 2025
public final class FixedArray<T extends DataElement>
    extends Sequence<HLAfixedArray<T>, T> implements HLAfixedArray<T> {
  FixedArray(List<T> elements) {
    elements.forEach(this::append);
  }
}

// #end
/** The padding after the count belongs to the first element, so an empty array is always four bytes. */
public final class VariableArray<T extends DataElement>
    // #if 2000
    extends Sequence<HLAvariableArray, T> implements HLAvariableArray
        // #else
    extends Sequence<HLAvariableArray<T>, T> implements HLAvariableArray<T>
// #end
{
  /** Bounds the search for a boundary, which would not end in a type that contains itself. */
  private static final int DEEPEST_PROBE = 8;
  private static final ThreadLocal<Integer> PROBE_DEPTH = ThreadLocal.withInitial(() -> 0);

  private final IntFunction<T> factory;
  /** Zero until an empty array has needed it. */
  private int probedBoundary;

  VariableArray(IntFunction<T> factory, List<T> elements) {
    this.factory = factory;
    elements.forEach(this::append);
  }

  // #if 2000
  @Override
  @SuppressWarnings("unchecked")
  public void addElement(DataElement element) {
    append((T) element);
  }
  // #end
  // #if 2010
  @Override
  public void addElement(T element) {
    append(element);
  }

  @Override
  public void resize(int size) {
    setSize(size);
  }
  // #end
  // #if 2025
  @Override
  public HLAvariableArray<T> addElement(T element) {
    append(element);
    return this;
  }

  @Override
  public HLAvariableArray<T> resize(int size) {
    setSize(size);
    return this;
  }
  // #end

  @Override
  public int getOctetBoundary() {
    return Math.max(Octets.COUNT, members.isEmpty() ? probeBoundary() : super.getOctetBoundary());
  }

  @Override
  public int getEncodedLength() {
    return endFrom(Octets.COUNT);
  }

  @Override
  void write(ByteWrapper out) {
    out.putInt(size());
    super.write(out);
  }

  /** Makes elements one by one, so that memory grows only with what was really decoded. */
  @Override
  void read(ByteWrapper in) throws DecoderException {
    int count = Octets.getCount(in, 1);
    if (factory == null && count > size()) {
      throw new DecoderException("an array without a factory cannot grow to " + count + " elements");
    }
    setSize(Math.min(count, size()));
    for (int index = 0; index < count; index++) {
      if (index == size()) {
        append(factory.apply(index));
      }
      readMember(get(index), in);
    }
  }

  private void setSize(int size) {
    if (size < size()) {
      members.subList(size, size()).clear();
    }
    while (size() < size) {
      append(factory.apply(size()));
    }
  }

  /** The boundary belongs to the type, so an empty array makes an element to learn it. */
  private int probeBoundary() {
    int depth = probedBoundary == 0 && factory != null ? PROBE_DEPTH.get() : DEEPEST_PROBE;
    if (depth < DEEPEST_PROBE) {
      PROBE_DEPTH.set(depth + 1);
      try {
        probedBoundary = factory.apply(0).getOctetBoundary();
      } catch (IndexOutOfBoundsException noElement) {
        // The factory wraps the items of the federate's own list, which is empty.
        probedBoundary = 1;
      } finally {
        PROBE_DEPTH.set(depth);
      }
    }
    return probedBoundary;
  }
}

// #if 2010 2025
/** A discriminant with no alternative is legal, and is encoded with none. */
public abstract class Variants<S extends DataElement, T extends DataElement> extends Element<S> {
  /** By the discriminant's encoding, which holds still when the federate reuses the element. */
  final Map<ByteBuffer, DataElement> alternatives = new HashMap<>();
  private T discriminant;

  Variants(T discriminant) {
    select(discriminant);
  }

  public T getDiscriminant() {
    return discriminant;
  }

  public DataElement getValue() {
    return alternatives.get(key(discriminant));
  }

  // #if 2010
  public void setDiscriminant(T discriminant) {
    select(discriminant);
  }

  public void setVariant(T discriminant, DataElement alternative) {
    associate(discriminant, alternative);
  }
  // #else
  public S setDiscriminant(T discriminant) {
    select(discriminant);
    return self();
  }

  public S setVariant(T discriminant, DataElement alternative) {
    associate(discriminant, alternative);
    return self();
  }
  // #end

  @Override
  public String toString() {
    return discriminant + ": " + getValue();
  }

  private void select(T discriminant) {
    this.discriminant = Objects.requireNonNull(discriminant, "the discriminant is null");
  }

  private void associate(T discriminant, DataElement alternative) {
    alternatives.compute(key(discriminant), (key, former) -> alternative);
  }

  private static ByteBuffer key(DataElement discriminant) {
    return ByteBuffer.wrap(discriminant.toByteArray());
  }
}

/** Every alternative starts on the widest boundary of them all. */
public final class HLAvariantRecordElement<T extends DataElement>
    extends Variants<HLAvariantRecord<T>, T> implements HLAvariantRecord<T> {
  HLAvariantRecordElement(T discriminant) {
    super(discriminant);
  }

  @Override
  public int getOctetBoundary() {
    return Math.max(getDiscriminant().getOctetBoundary(), alternativeBoundary());
  }

  @Override
  public int getEncodedLength() {
    int end = getDiscriminant().getEncodedLength();
    DataElement value = getValue();
    return value == null ? end : Octets.aligned(end, alternativeBoundary()) + value.getEncodedLength();
  }

  @Override
  void write(ByteWrapper out) {
    getDiscriminant().encode(out);
    DataElement value = getValue();
    if (value != null) {
      Octets.pad(out, alternativeBoundary());
      value.encode(out);
    }
  }

  @Override
  void read(ByteWrapper in) throws DecoderException {
    getDiscriminant().decode(in);
    DataElement value = getValue();
    if (value != null) {
      in.align(alternativeBoundary());
      value.decode(in);
    }
  }

  private int alternativeBoundary() {
    return Sequence.widestBoundary(alternatives.values());
  }
}

// #end
// #if 2025
/** A length comes before the alternative, so that a receiver can skip one that it does not know. */
public final class HLAextendableVariantRecordElement<T extends DataElement>
    extends Variants<HLAextendableVariantRecord<T>, T> implements HLAextendableVariantRecord<T> {
  /** Fixed, so that alternatives can be added later. */
  private static final int BOUNDARY = 8;

  HLAextendableVariantRecordElement(T discriminant) {
    super(discriminant);
  }

  @Override
  public int getOctetBoundary() {
    return BOUNDARY;
  }

  @Override
  public int getEncodedLength() {
    int end = Octets.aligned(getDiscriminant().getEncodedLength(), Octets.COUNT) + Octets.COUNT;
    DataElement value = getValue();
    return value == null ? end : Octets.aligned(end, BOUNDARY) + value.getEncodedLength();
  }

  @Override
  void write(ByteWrapper out) {
    getDiscriminant().encode(out);
    Octets.pad(out, Octets.COUNT);
    DataElement value = getValue();
    out.putInt(value == null ? 0 : value.getEncodedLength());
    if (value != null) {
      Octets.pad(out, BOUNDARY);
      value.encode(out);
    }
  }

  @Override
  void read(ByteWrapper in) throws DecoderException {
    getDiscriminant().decode(in);
    in.align(Octets.COUNT);
    int length = Octets.getCount(in, 1);
    DataElement value = getValue();
    if (value == null && length == 0) {
      return;
    }
    in.align(BOUNDARY);
    if (value != null) {
      value.decode(in.slice(length));
    }
    in.advance(length);
  }
}
// #end
