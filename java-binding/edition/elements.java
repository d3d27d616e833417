// What all data elements share, and those that hold one value.
// #editions 2000 2010 2025

package partita.$edition$;

import $Encoding$.*;
import $Exceptions$.*;
import $Times$.*;
import hla.$edition$.*;
import java.util.Arrays;
import java.util.Iterator;
import java.util.stream.IntStream;

/** Two elements are equal if their classes and encodings are. {@code S} is the element's interface. */
public abstract class Element<S extends DataElement> implements DataElement {
  /**
   * The boundary and the length of a basic type, or zero. Reading this spares a composite two virtual calls.
   */
  private final int fixedSize;

  Element() {
    this(0);
  }

  Element(int fixedSize) {
    this.fixedSize = fixedSize;
  }

  static int boundaryOf(DataElement element) {
    int size = fixedSizeOf(element);
    return size != 0 ? size : element.getOctetBoundary();
  }

  static int lengthOf(DataElement element) {
    int size = fixedSizeOf(element);
    return size != 0 ? size : element.getEncodedLength();
  }

  /** Aligns for the member, which may be a federate's own class that does not. */
  static void writeMember(DataElement member, ByteWrapper out) {
    Octets.pad(out, boundaryOf(member));
    if (member instanceof Element) {
      ((Element<?>) member).write(out);
    } else {
      member.encode(out);
    }
  }

  static void readMember(DataElement member, ByteWrapper in) throws DecoderException {
    in.align(boundaryOf(member));
    if (member instanceof Element) {
      ((Element<?>) member).read(in);
    } else {
      member.decode(in);
    }
  }

  private static int fixedSizeOf(DataElement element) {
    return element instanceof Element ? ((Element<?>) element).fixedSize : 0;
  }

  /** Encodes at a position that is already aligned. */
  abstract void write(ByteWrapper out);

  abstract void read(ByteWrapper in) throws DecoderException;

  @Override
  public void encode(ByteWrapper out) {
    try {
      Octets.pad(out, getOctetBoundary());
      write(out);
    } catch (ArrayIndexOutOfBoundsException cause) {
      throw new EncoderException("no room for " + name() + ": " + cause.getMessage(), cause);
    }
  }

  @Override
  public byte[] toByteArray() {
    ByteWrapper out = new ByteWrapper(getEncodedLength());
    encode(out);
    return out.array();
  }

  // #if 2000 2010
  @Override
  public void decode(ByteWrapper in) throws DecoderException {
    readAligned(in);
  }

  public void decode(byte[] bytes) throws DecoderException {
    decode(bytes == null ? null : new ByteWrapper(bytes));
  }
  // #else
  @Override
  public ByteWrapper encode() {
    return new ByteWrapper(toByteArray());
  }

  @Override
  public S decode(ByteWrapper in) throws DecoderException {
    readAligned(in);
    return self();
  }

  @Override
  public S decode(byte[] bytes) throws DecoderException {
    return decode(bytes == null ? null : new ByteWrapper(bytes));
  }

  @SuppressWarnings("unchecked")
  final S self() {
    return (S) this;
  }
  // #end

  @Override
  public boolean equals(Object other) {
    return other != null && getClass() == other.getClass()
        && Arrays.equals(toByteArray(), ((DataElement) other).toByteArray());
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(toByteArray());
  }

  final String name() {
    return getClass().getInterfaces()[0].getSimpleName();
  }

  private void readAligned(ByteWrapper in) throws DecoderException {
    if (in == null) {
      throw new DecoderException("cannot decode " + name() + " from null");
    }
    try {
      in.align(getOctetBoundary());
      read(in);
    } catch (ArrayIndexOutOfBoundsException cause) {
      throw new DecoderException("too few bytes for " + name() + ": " + cause.getMessage(), cause);
    }
  }
}

// #each scalars
public final class $Name$Element extends Element<$Name$Element> implements $Name$ {
  private $Value$ value;

  $Name$Element($Value$ value) {
    // #if Size
    super($Size$);
    // #end
    this.value = value;
  }

  @Override
  public $Value$ getValue() {
    // #if Size
    return value;
    // #else
    return value == null ? "" : value;
    // #end
  }

  // #if 2000 2010
  public void setValue($Value$ value) {
    this.value = value;
  }
  // #else
  @Override
  public $Name$ setValue($Value$ value) {
    this.value = value;
    return this;
  }
  // #end

  @Override
  public int getOctetBoundary() {
    return $Boundary$;
  }

  @Override
  public int getEncodedLength() {
    // #if Size
    return $Size$;
    // #else
    return Octets.lengthOf$Form$(getValue());
    // #end
  }

  @Override
  void write(ByteWrapper out) {
    Octets.put$Form$(out, getValue());
  }

  @Override
  void read(ByteWrapper in) throws DecoderException {
    value = Octets.get$Form$(in);
  }

  @Override
  public String toString() {
    return String.valueOf(value);
  }
}

// #end
/** An element that is encoded as a count and that many bytes. */
public abstract class CountedElement<S extends DataElement> extends Element<S> {
  CountedElement() {}

  abstract byte[] content();

  abstract void assign(byte[] content) throws DecoderException;

  @Override
  public int getOctetBoundary() {
    return Octets.COUNT;
  }

  @Override
  public int getEncodedLength() {
    return Octets.COUNT + content().length;
  }

  @Override
  final void write(ByteWrapper out) {
    Octets.putCounted(out, content());
  }

  @Override
  final void read(ByteWrapper in) throws DecoderException {
    assign(Octets.getCounted(in));
  }
}

// #each opaques
public final class $Name$Element extends CountedElement<$Name$> implements $Name$ {
  private byte[] value;

  $Name$Element(byte[] value) {
    assign(value);
  }

  @Override
  public int size() {
    return value.length;
  }

  @Override
  public byte get(int index) {
    return value[index];
  }

  @Override
  public Iterator<Byte> iterator() {
    return IntStream.range(0, size()).mapToObj(this::get).iterator();
  }

  @Override
  public byte[] getValue() {
    return value;
  }

  // #if 2000 2010
  public void setValue(byte[] value) {
    assign(value);
  }
  // #else
  @Override
  public HLAopaqueData setValue(byte[] value) {
    assign(value);
    return this;
  }
  // #end

  @Override
  byte[] content() {
    return value;
  }

  @Override
  void assign(byte[] content) {
    value = content == null ? new byte[0] : content;
  }

  @Override
  public String toString() {
    return Arrays.toString(value);
  }
}

// #end
// #if 2025
/** A handle or a time, whose own encoding is the content. An ambassador's factories decode it. */
public abstract class AmbassadorElement<S extends DataElement, V> extends CountedElement<S> {
  private final RTIambassador ambassador;
  private V value;

  AmbassadorElement(RTIambassador ambassador, V value) {
    this.ambassador = ambassador;
    this.value = value;
  }

  abstract byte[] encodeValue(V value) throws RTIexception;

  abstract V decodeValue(RTIambassador ambassador, byte[] content) throws RTIexception;

  public V getValue() {
    return value;
  }

  public S setValue(V value) {
    this.value = value;
    return self();
  }

  @Override
  final byte[] content() {
    if (value == null) {
      throw new EncoderException(name() + " has no value");
    }
    try {
      return encodeValue(value);
    } catch (RTIexception cause) {
      throw new EncoderException("cannot encode " + name() + ": " + cause.getMessage(), cause);
    }
  }

  @Override
  final void assign(byte[] content) throws DecoderException {
    if (ambassador == null) {
      throw new DecoderException(name() + " was made without an ambassador");
    }
    try {
      V decoded = decodeValue(ambassador, content);
      if (encodeValue(decoded).length != content.length) {
        throw new DecoderException(name() + " cannot have " + content.length + " bytes");
      }
      value = decoded;
    } catch (RTIexception cause) {
      throw new DecoderException("cannot decode " + name() + ": " + cause.getMessage(), cause);
    }
  }

  @Override
  public String toString() {
    return String.valueOf(value);
  }
}

// #each handles
public final class HLA$kind$HandleElement
    extends AmbassadorElement<HLA$kind$Handle, $Kind$Handle> implements HLA$kind$Handle {
  HLA$kind$HandleElement(RTIambassador ambassador, $Kind$Handle value) {
    super(ambassador, value);
  }

  @Override
  byte[] encodeValue($Kind$Handle handle) {
    byte[] content = new byte[handle.encodedLength()];
    handle.encode(content, 0);
    return content;
  }

  @Override
  $Kind$Handle decodeValue(RTIambassador ambassador, byte[] content) throws RTIexception {
    return ambassador.get$Kind$HandleFactory().decode(content, 0);
  }
}

// #end
// #end
// #each timeElements
public final class $Name$Element<T extends LogicalTime<T, U>, U extends LogicalTimeInterval<U>>
    extends AmbassadorElement<$Name$<T, U>, $Value$> implements $Name$<T, U> {
  $Name$Element(RTIambassador ambassador, $Value$ value) {
    super(ambassador, value);
  }

  @Override
  byte[] encodeValue($Value$ value) throws CouldNotEncode {
    byte[] content = new byte[value.encodedLength()];
    value.encode(content, 0);
    return content;
  }

  @Override
  @SuppressWarnings("unchecked")
  $Value$ decodeValue(RTIambassador ambassador, byte[] content) throws RTIexception {
    return ($Value$) ambassador.getTimeFactory().$decode$(content, 0);
  }
}

// #end
