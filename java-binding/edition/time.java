// The two standard time implementations.

package partita.$edition$;

import hla.$edition$.exceptions.*;
import hla.$edition$.time.*;
import java.io.Serializable;
import java.nio.ByteBuffer;

/** Arithmetic that stays between the initial and the final time, and the encoding. */
final class Axis {
  static final int BYTES = 8;

  private Axis() {}

  static long add(long left, long right) throws IllegalTimeArithmetic {
    if (right > 0 ? left > Long.MAX_VALUE - right || left + right < 0 : left < 0 || left + right < 0) {
      throw outside(left + " + " + right, HLAinteger64TimeFactory.NAME);
    }
    return left + right;
  }

  static long subtract(long left, long right) throws IllegalTimeArithmetic {
    if (left < right || left - right < 0) {
      throw outside(left + " - " + right, HLAinteger64TimeFactory.NAME);
    }
    return left - right;
  }

  /** An addend that is not zero moves the value, so that epsilon separates two times however large. */
  static double add(double left, double right) throws IllegalTimeArithmetic {
    double sum = left + right;
    if (sum == left && right != 0) {
      sum = right > 0 ? Math.nextUp(sum) : Math.nextDown(sum);
    }
    if (!(sum >= 0 && sum <= Double.MAX_VALUE)) {
      throw outside(left + (right < 0 ? " - " : " + ") + Math.abs(right), HLAfloat64TimeFactory.NAME);
    }
    return sum;
  }

  static double subtract(double left, double right) throws IllegalTimeArithmetic {
    return add(left, -right);
  }

  /** Null if the buffer has no room there. */
  static ByteBuffer window(byte[] buffer, int offset) {
    boolean fits = buffer != null && offset >= 0 && offset <= buffer.length - BYTES;
    return fits ? ByteBuffer.wrap(buffer, offset, BYTES) : null;
  }

  private static IllegalTimeArithmetic outside(String expression, String implementation) {
    return new IllegalTimeArithmetic(expression + " is outside the range of " + implementation);
  }
}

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
