// The enumerations of IEEE 1516-2000, which is older than Java's own.
// #editions 2000

package hla.$edition$;

import java.io.Serializable;

// #each enumerations
public final class $Kind$ implements Serializable {
  private static final long serialVersionUID = $Serial$;

  // #for Constants
  public static final $Kind$ $Item$ = new $Kind$($ItemNumber$);
  // #end

  private final int _value;

  public $Kind$($Kind$ other) {
    this(other._value);
  }

  private $Kind$(int value) {
    _value = value;
  }
  // #if Encoded

  public int encodedLength() {
    return 1;
  }

  public void encode(byte[] buffer, int offset) {
    buffer[offset] = (byte) _value;
  }

  public static $Kind$ decode(byte[] buffer, int offset) throws CouldNotDecode {
    switch (buffer == null || offset < 0 || offset >= buffer.length ? 0 : buffer[offset]) {
      // #for Constants
      case $ItemNumber$:
        return $Item$;
      // #end
      default:
        throw new CouldNotDecode("no $Kind$ is encoded at offset " + offset);
    }
  }
  // #end

  @Override
  public boolean equals(Object other) {
    return other instanceof $Kind$ && _value == (($Kind$) other)._value;
  }

  @Override
  public int hashCode() {
    return _value;
  }

  @Override
  public String toString() {
    return "$Constants$".split(" ")[_value - 1];
  }
}

// #end
/** A subclass may make further values, which no service accepts. */
public class TransportationType implements Serializable {
  private static final long serialVersionUID = $Serial$;

  protected static int _nextToAssign = 1;
  public static final TransportationType HLA_RELIABLE = new TransportationType();
  public static final TransportationType HLA_BEST_EFFORT = new TransportationType();

  protected int _value;

  public TransportationType(TransportationType other) {
    _value = other._value;
  }

  protected TransportationType() {
    _value = _nextToAssign++;
  }

  public int encodedLength() {
    return 1;
  }

  public void encode(byte[] buffer, int offset) {
    buffer[offset] = (byte) _value;
  }

  public static TransportationType decode(byte[] buffer, int offset) throws CouldNotDecode {
    for (TransportationType type : new TransportationType[] {HLA_RELIABLE, HLA_BEST_EFFORT}) {
      if (buffer != null && offset >= 0 && offset < buffer.length && buffer[offset] == type._value) {
        return type;
      }
    }
    throw new CouldNotDecode("no TransportationType is encoded at offset " + offset);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof TransportationType && _value == ((TransportationType) other)._value;
  }

  @Override
  public int hashCode() {
    return _value;
  }

  @Override
  public String toString() {
    return equals(HLA_RELIABLE)   ? "HLA_RELIABLE"
        : equals(HLA_BEST_EFFORT) ? "HLA_BEST_EFFORT"
                                  : "type " + _value;
  }
}
