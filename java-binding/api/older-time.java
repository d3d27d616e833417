// What every time implementation provides in HLA 1.3 and IEEE 1516-2000.
// #editions 1998 2000

package hla.$edition$;

import java.io.Serializable;

// #if 1998
/** A point on the federation's time axis. It can be changed. */
public interface LogicalTime {
  void increaseBy(LogicalTimeInterval addend) throws IllegalTimeArithmetic;

  void decreaseBy(LogicalTimeInterval subtrahend) throws IllegalTimeArithmetic;

  LogicalTimeInterval subtract(LogicalTime subtrahend);

  boolean isInitial();

  boolean isFinal();

  void setInitial();

  void setFinal();

  void setTo(LogicalTime value);

  // #each comparisons
  boolean is$Relation$(LogicalTime value);

  // #end
  int encodedLength();

  void encode(byte[] buffer, int offset);
}

/** A distance between two times. It can be changed. */
public interface LogicalTimeInterval {
  boolean isZero();

  boolean isEpsilon();

  void setZero();

  void setEpsilon();

  void setTo(LogicalTimeInterval value);

  // #each comparisons
  boolean is$Relation$(LogicalTimeInterval value);

  // #end
  int encodedLength();

  void encode(byte[] buffer, int offset);
}

public interface LogicalTimeFactory {
  LogicalTime decode(byte[] buffer, int offset) throws CouldNotDecode;

  LogicalTime makeInitial();
}

public interface LogicalTimeIntervalFactory {
  LogicalTimeInterval decode(byte[] buffer, int offset) throws CouldNotDecode;

  LogicalTimeInterval makeZero();
}

/** The federate's time classes. */
public class MobileFederateServices {
  public LogicalTimeFactory _timeFactory;
  public LogicalTimeIntervalFactory _intervalFactory;

  public MobileFederateServices(LogicalTimeFactory timeFactory, LogicalTimeIntervalFactory intervalFactory) {
    _timeFactory = timeFactory;
    _intervalFactory = intervalFactory;
  }
}
// #else
/** An immutable point on the federation's time axis. */
@SuppressWarnings("rawtypes")
public interface LogicalTime extends Comparable, Serializable {
  boolean isInitial();

  boolean isFinal();

  LogicalTime add(LogicalTimeInterval interval) throws IllegalTimeArithmetic;

  LogicalTime subtract(LogicalTimeInterval interval) throws IllegalTimeArithmetic;

  LogicalTimeInterval distance(LogicalTime other);

  int encodedLength();

  void encode(byte[] buffer, int offset);

  @Override int compareTo(Object other);

  @Override boolean equals(Object other);

  @Override int hashCode();

  @Override String toString();
}

/** An immutable distance between two times. */
@SuppressWarnings("rawtypes")
public interface LogicalTimeInterval extends Comparable, Serializable {
  boolean isZero();

  boolean isEpsilon();

  LogicalTimeInterval subtract(LogicalTimeInterval subtrahend);

  int encodedLength();

  void encode(byte[] buffer, int offset);

  @Override int compareTo(Object other);

  @Override boolean equals(Object other);

  @Override int hashCode();

  @Override String toString();
}

public interface LogicalTimeFactory extends Serializable {
  LogicalTime decode(byte[] buffer, int offset) throws CouldNotDecode;

  LogicalTime makeInitial();

  LogicalTime makeFinal();
}

public interface LogicalTimeIntervalFactory extends Serializable {
  LogicalTimeInterval decode(byte[] buffer, int offset) throws CouldNotDecode;

  LogicalTimeInterval makeZero();

  LogicalTimeInterval makeEpsilon();
}

/** The federate's time classes. */
public final class MobileFederateServices implements Serializable {
  private static final long serialVersionUID = $Serial$;

  public LogicalTimeFactory _timeFactory;
  public LogicalTimeIntervalFactory _intervalFactory;

  public MobileFederateServices(LogicalTimeFactory timeFactory, LogicalTimeIntervalFactory intervalFactory) {
    _timeFactory = timeFactory;
    _intervalFactory = intervalFactory;
  }
}
// #end
