// The time classes of a federate that names none, in the editions that have no standard ones.
// #editions 1998 2000

package partita.$edition$;

import hla.$edition$.*;
import java.io.Serializable;
import java.nio.ByteBuffer;

/** What a time and an interval share. They are encoded as {@code HLAfloat64Time} is. */
public abstract class Float64Value implements Serializable {
  private static final long serialVersionUID = 1;

  double value;

  Float64Value(double value) {
    // The addition turns a negative zero into the one that compares and hashes as zero.
    this.value = value + 0;
  }

  static double decode(byte[] buffer, int offset) throws CouldNotDecode {
    ByteBuffer window = Axis.window(buffer, offset);
    if (window == null || Double.isNaN(window.getDouble(offset))) {
      throw new CouldNotDecode("no 8-byte number is at offset " + offset);
    }
    return window.getDouble(offset);
  }

  static double of(Object other) {
    return ((Float64Value) other).value;
  }

  public double getValue() {
    return value;
  }

  public int encodedLength() {
    return Axis.BYTES;
  }

  public void encode(byte[] buffer, int offset) {
    ByteBuffer.wrap(buffer).putDouble(offset, value);
  }

  public int compareTo(Object other) {
    return Double.compare(value, of(other));
  }

  @Override
  public boolean equals(Object other) {
    return other != null && getClass() == other.getClass() && compareTo(other) == 0;
  }

  @Override
  public int hashCode() {
    return Double.hashCode(value);
  }

  @Override
  public String toString() {
    return Double.toString(value);
  }
}

public final class Float64Time extends Float64Value implements LogicalTime {
  private static final long serialVersionUID = 1;

  public Float64Time(double value) {
    super(value);
  }

  @Override
  public boolean isInitial() {
    return value == 0;
  }

  @Override
  public boolean isFinal() {
    return value >= Double.MAX_VALUE;
  }

  // #if 1998
  @Override
  public void increaseBy(LogicalTimeInterval addend) throws IllegalTimeArithmetic {
    value = Axis.add(value, of(addend));
  }

  @Override
  public void decreaseBy(LogicalTimeInterval subtrahend) throws IllegalTimeArithmetic {
    value = Axis.subtract(value, of(subtrahend));
  }

  @Override
  public LogicalTimeInterval subtract(LogicalTime subtrahend) {
    return new Float64TimeInterval(value - of(subtrahend));
  }

  @Override
  public void setInitial() {
    value = 0;
  }

  @Override
  public void setFinal() {
    value = Double.MAX_VALUE;
  }

  @Override
  public void setTo(LogicalTime other) {
    value = of(other);
  }
  // #each comparisons

  @Override
  public boolean is$Relation$(LogicalTime other) {
    return compareTo(other) $Operator$ 0;
  }
  // #end
  // #else
  @Override
  public LogicalTime add(LogicalTimeInterval interval) throws IllegalTimeArithmetic {
    return new Float64Time(Axis.add(value, of(interval)));
  }

  @Override
  public LogicalTime subtract(LogicalTimeInterval interval) throws IllegalTimeArithmetic {
    return new Float64Time(Axis.subtract(value, of(interval)));
  }

  @Override
  public LogicalTimeInterval distance(LogicalTime other) {
    return new Float64TimeInterval(Math.abs(value - of(other)));
  }
  // #end
}

public final class Float64TimeInterval extends Float64Value implements LogicalTimeInterval {
  private static final long serialVersionUID = 1;

  public Float64TimeInterval(double value) {
    super(value);
  }

  @Override
  public boolean isZero() {
    return value == 0;
  }

  @Override
  public boolean isEpsilon() {
    return value == Double.MIN_VALUE;
  }

  // #if 1998
  @Override
  public void setZero() {
    value = 0;
  }

  @Override
  public void setEpsilon() {
    value = Double.MIN_VALUE;
  }

  @Override
  public void setTo(LogicalTimeInterval other) {
    value = of(other);
  }
  // #each comparisons

  @Override
  public boolean is$Relation$(LogicalTimeInterval other) {
    return compareTo(other) $Operator$ 0;
  }
  // #end
  // #else
  @Override
  public LogicalTimeInterval subtract(LogicalTimeInterval subtrahend) {
    return new Float64TimeInterval(value - of(subtrahend));
  }
  // #end
}

@SuppressWarnings("serial")
public final class Float64TimeFactory implements LogicalTimeFactory {
  @Override
  public LogicalTime decode(byte[] buffer, int offset) throws CouldNotDecode {
    return new Float64Time(Float64Value.decode(buffer, offset));
  }

  @Override
  public LogicalTime makeInitial() {
    return new Float64Time(0);
  }
  // #if 2000

  @Override
  public LogicalTime makeFinal() {
    return new Float64Time(Double.MAX_VALUE);
  }
  // #end
}

@SuppressWarnings("serial")
public final class Float64TimeIntervalFactory implements LogicalTimeIntervalFactory {
  @Override
  public LogicalTimeInterval decode(byte[] buffer, int offset) throws CouldNotDecode {
    return new Float64TimeInterval(Float64Value.decode(buffer, offset));
  }

  @Override
  public LogicalTimeInterval makeZero() {
    return new Float64TimeInterval(0);
  }
  // #if 2000

  @Override
  public LogicalTimeInterval makeEpsilon() {
    return new Float64TimeInterval(Double.MIN_VALUE);
  }
  // #end
}
