// The two standard time implementations.
// #editions 2010 2025

package partita.$edition$;

import hla.$edition$.exceptions.*;
import hla.$edition$.time.*;
import java.io.Serializable;
import java.nio.ByteBuffer;

// #each times
/** What a time and an interval share. */
public abstract class $Kind$Value implements Serializable {
  private static final long serialVersionUID = 1;

  final $Number$ value;

  $Kind$Value($Number$ value) {
    // The addition turns a negative zero into the one that compares and hashes as zero.
    this.value = value + 0;
  }

  public $Number$ getValue() {
    return value;
  }

  public int encodedLength() {
    return Axis.BYTES;
  }

  public void encode(byte[] buffer, int offset) throws CouldNotEncode {
    ByteBuffer window = Axis.window(buffer, offset);
    if (window == null) {
      throw new CouldNotEncode("HLA$kind$Time needs 8 bytes at offset " + offset);
    }
    window.put$Box$(value);
  }

  @Override
  public boolean equals(Object other) {
    return other != null && getClass() == other.getClass()
        && $Box$.compare(value, (($Kind$Value) other).value) == 0;
  }

  @Override
  public int hashCode() {
    return $Box$.hashCode(value);
  }

  @Override
  public String toString() {
    return $Box$.toString(value);
  }
}

public final class $Kind$Time extends $Kind$Value implements HLA$kind$Time {
  private static final long serialVersionUID = 1;

  $Kind$Time($Number$ value) {
    super(value);
  }

  @Override
  public boolean isInitial() {
    return value == 0;
  }

  @Override
  public boolean isFinal() {
    return value >= $Final$;
  }

  @Override
  public HLA$kind$Time add(HLA$kind$Interval interval) throws IllegalTimeArithmetic {
    return new $Kind$Time(Axis.add(value, interval.getValue()));
  }

  @Override
  public HLA$kind$Time subtract(HLA$kind$Interval interval) throws IllegalTimeArithmetic {
    return new $Kind$Time(Axis.subtract(value, interval.getValue()));
  }

  @Override
  public HLA$kind$Interval distance(HLA$kind$Time other) {
    return new $Kind$Interval(Math.abs(value - other.getValue()));
  }

  @Override
  public int compareTo(HLA$kind$Time other) {
    return $Box$.compare(value, other.getValue());
  }
}

public final class $Kind$Interval extends $Kind$Value implements HLA$kind$Interval {
  private static final long serialVersionUID = 1;

  $Kind$Interval($Number$ value) {
    super(value);
  }

  @Override
  public boolean isZero() {
    return value == 0;
  }

  @Override
  public boolean isEpsilon() {
    return value == $Epsilon$;
  }

  @Override
  public HLA$kind$Interval add(HLA$kind$Interval addend)
      throws IllegalTimeArithmetic, InvalidLogicalTimeInterval {
    return new $Kind$Interval(Axis.add(value, operand(addend)));
  }

  @Override
  public HLA$kind$Interval subtract(HLA$kind$Interval subtrahend)
      throws IllegalTimeArithmetic, InvalidLogicalTimeInterval {
    return new $Kind$Interval(Axis.subtract(value, operand(subtrahend)));
  }

  @Override
  public int compareTo(HLA$kind$Interval other) {
    return $Box$.compare(value, other.getValue());
  }

  private static $Number$ operand(HLA$kind$Interval interval) throws InvalidLogicalTimeInterval {
    if (interval == null) {
      throw new InvalidLogicalTimeInterval("the interval is null");
    }
    return interval.getValue();
  }
}

public final class $Kind$TimeFactory implements HLA$kind$TimeFactory {
  private static final long serialVersionUID = 1;

  @Override
  public HLA$kind$Time makeTime($Number$ value) {
    return new $Kind$Time(value);
  }

  @Override
  public HLA$kind$Interval makeInterval($Number$ value) {
    return new $Kind$Interval(value);
  }

  @Override
  public HLA$kind$Time decodeTime(byte[] buffer, int offset) throws CouldNotDecode {
    return makeTime(decode(buffer, offset));
  }

  @Override
  public HLA$kind$Interval decodeInterval(byte[] buffer, int offset) throws CouldNotDecode {
    return makeInterval(decode(buffer, offset));
  }

  @Override
  public HLA$kind$Time makeInitial() {
    return makeTime(0);
  }

  @Override
  public HLA$kind$Time makeFinal() {
    return makeTime($Final$);
  }

  @Override
  public HLA$kind$Interval makeZero() {
    return makeInterval(0);
  }

  @Override
  public HLA$kind$Interval makeEpsilon() {
    return makeInterval($Epsilon$);
  }

  @Override
  public String getName() {
    return NAME;
  }

  private static $Number$ decode(byte[] buffer, int offset) throws CouldNotDecode {
    ByteBuffer window = Axis.window(buffer, offset);
    if (window == null) {
      throw new CouldNotDecode(NAME + " needs 8 bytes at offset " + offset);
    }
    $Number$ value = window.get$Box$();
    if (Double.isNaN(value)) {
      throw new CouldNotDecode("the encoded " + NAME + " is not a number");
    }
    return value;
  }
}

// #end
