// A federate's own time classes, which count in whole numbers.
// #editions 1998 2000 2010 2025

package partita.tests.$edition$;

import $Exceptions$.*;
import $TimePackage$.*;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

abstract class Count implements Serializable {
  private static final long serialVersionUID = 1;
  /** Decimal text, which no RTI knows and whose bytes are out of order, or else a little-endian integer. */
  static volatile boolean isText;

  long value;

  static long decode(byte[] buffer, int offset) {
    return isText
        ? Long.parseLong(new String(buffer, offset, buffer.length - offset, StandardCharsets.US_ASCII))
        : ByteBuffer.wrap(buffer).order(ByteOrder.LITTLE_ENDIAN).getLong(offset);
  }

  static long of(Object other) {
    return ((Count) other).value;
  }

  public int encodedLength() {
    return isText ? toString().length() : 8;
  }

  public void encode(byte[] buffer, int offset) {
    ByteBuffer out = ByteBuffer.wrap(buffer, offset, encodedLength()).order(ByteOrder.LITTLE_ENDIAN);
    if (isText) {
      out.put(toString().getBytes(StandardCharsets.US_ASCII));
    } else {
      out.putLong(value);
    }
  }

  // #if 1998 2000
  public int compareTo(Object other) {
    return Long.compare(value, of(other));
  }

  // #end
  @Override
  public boolean equals(Object other) {
    return other != null && getClass() == other.getClass() && value == of(other);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(value);
  }

  @Override
  public String toString() {
    return Long.toString(value);
  }
}

public final class Tally extends Count
    // #if 1998 2000
    implements LogicalTime
        // #else
    implements LogicalTime<Tally, TallyInterval>
// #end
{
  private static final long serialVersionUID = 1;

  Tally(long value) {
    this.value = value;
  }

  public boolean isInitial() {
    return value == 0;
  }

  public boolean isFinal() {
    return value == Long.MAX_VALUE;
  }

  // #if 1998
  public void increaseBy(LogicalTimeInterval addend) {
    value += of(addend);
  }

  public void decreaseBy(LogicalTimeInterval subtrahend) {
    value -= of(subtrahend);
  }

  public TallyInterval subtract(LogicalTime subtrahend) {
    return new TallyInterval(value - of(subtrahend));
  }

  public void setInitial() {
    value = 0;
  }

  public void setFinal() {
    value = Long.MAX_VALUE;
  }

  public void setTo(LogicalTime other) {
    value = of(other);
  }
  // #each comparisons

  public boolean is$Relation$(LogicalTime other) {
    return compareTo(other) $Operator$ 0;
  }
  // #end
  // #end
  // #if 2000
  public Tally add(LogicalTimeInterval interval) {
    return new Tally(value + of(interval));
  }

  public Tally subtract(LogicalTimeInterval interval) {
    return new Tally(value - of(interval));
  }

  public TallyInterval distance(LogicalTime other) {
    return new TallyInterval(Math.abs(value - of(other)));
  }
  // #end
  // #if 2010 2025
  public Tally add(TallyInterval interval) {
    return new Tally(Math.addExact(value, interval.value));
  }

  public Tally subtract(TallyInterval interval) {
    return new Tally(value - interval.value);
  }

  public TallyInterval distance(Tally other) {
    return new TallyInterval(Math.abs(value - other.value));
  }

  public int compareTo(Tally other) {
    return Long.compare(value, other.value);
  }
  // #end
}

public final class TallyInterval extends Count
    // #if 1998 2000
    implements LogicalTimeInterval
        // #else
    implements LogicalTimeInterval<TallyInterval>
// #end
{
  private static final long serialVersionUID = 1;

  TallyInterval(long value) {
    this.value = value;
  }

  public boolean isZero() {
    return value == 0;
  }

  public boolean isEpsilon() {
    return value == 1;
  }

  // #if 1998
  public void setZero() {
    value = 0;
  }

  public void setEpsilon() {
    value = 1;
  }

  public void setTo(LogicalTimeInterval other) {
    value = of(other);
  }
  // #each comparisons

  public boolean is$Relation$(LogicalTimeInterval other) {
    return compareTo(other) $Operator$ 0;
  }
  // #end
  // #end
  // #if 2000
  public TallyInterval subtract(LogicalTimeInterval subtrahend) {
    return new TallyInterval(value - of(subtrahend));
  }
  // #end
  // #if 2010 2025
  public TallyInterval add(TallyInterval addend) {
    return new TallyInterval(value + addend.value);
  }

  public TallyInterval subtract(TallyInterval subtrahend) {
    return new TallyInterval(value - subtrahend.value);
  }

  public int compareTo(TallyInterval other) {
    return Long.compare(value, other.value);
  }
  // #end
}

/**
 * Has the methods that any edition asks of a factory of intervals, and like Portico's declares no interface.
 */
public class TallyIntervalFactory {
  public TallyInterval decodeInterval(byte[] buffer, int offset) {
    return new TallyInterval(Count.decode(buffer, offset));
  }

  public TallyInterval decode(byte[] buffer, int offset) {
    return decodeInterval(buffer, offset);
  }

  public TallyInterval makeZero() {
    return new TallyInterval(0);
  }

  public TallyInterval makeEpsilon() {
    return new TallyInterval(1);
  }
}

// #if 1998 2000
@SuppressWarnings("serial")
final class DeclaredIntervalFactory extends TallyIntervalFactory implements LogicalTimeIntervalFactory {}

// #end
@SuppressWarnings("serial")
public final class TallyFactory
    // #if 1998 2000
    implements LogicalTimeFactory
        // #else
    extends TallyIntervalFactory implements LogicalTimeFactory<Tally, TallyInterval>
// #end
{
  // #if 1998 2000
  public Tally decode(byte[] buffer, int offset) {
    return decodeTime(buffer, offset);
  }

  // #end
  public Tally decodeTime(byte[] buffer, int offset) {
    return new Tally(Count.decode(buffer, offset));
  }

  public Tally makeInitial() {
    return new Tally(0);
  }

  public Tally makeFinal() {
    return new Tally(Long.MAX_VALUE);
  }

  public String getName() {
    return "Tally";
  }
}
