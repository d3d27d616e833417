// What every time implementation provides, and how one is found.
// #editions 2010 2025

package $TimePackage$;

import hla.$edition$.exceptions.*;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;

/** An immutable point on the federation's time axis. */
public interface LogicalTime<T extends LogicalTime<T, U>, U extends LogicalTimeInterval<U>>
    extends Comparable<T>, Serializable {
  boolean isInitial();

  boolean isFinal();

  T add(U interval) throws IllegalTimeArithmetic, InvalidLogicalTimeInterval;

  T subtract(U interval) throws IllegalTimeArithmetic, InvalidLogicalTimeInterval;

  /** The interval between two times, whichever is later. */
  U distance(T other) throws InvalidLogicalTime;

  int encodedLength();

  void encode(byte[] buffer, int offset) throws CouldNotEncode;

  @Override int compareTo(T other);

  @Override boolean equals(Object other);

  @Override int hashCode();

  @Override String toString();
}

/** An immutable distance between two times. */
public interface LogicalTimeInterval<U extends LogicalTimeInterval<U>> extends Comparable<U>, Serializable {
  boolean isZero();

  boolean isEpsilon();

  U add(U addend) throws IllegalTimeArithmetic, InvalidLogicalTimeInterval;

  U subtract(U subtrahend) throws IllegalTimeArithmetic, InvalidLogicalTimeInterval;

  int encodedLength();

  void encode(byte[] buffer, int offset) throws CouldNotEncode;

  @Override int compareTo(U other);

  @Override boolean equals(Object other);

  @Override int hashCode();

  @Override String toString();
}

public interface LogicalTimeFactory<T extends LogicalTime<T, U>, U extends LogicalTimeInterval<U>>
    extends Serializable {
  T decodeTime(byte[] buffer, int offset) throws CouldNotDecode;

  U decodeInterval(byte[] buffer, int offset) throws CouldNotDecode;

  T makeInitial();

  T makeFinal();

  U makeZero();

  U makeEpsilon();

  String getName();
}

/** Finds the time implementations on the class path. */
@SuppressWarnings("rawtypes")
public class LogicalTimeFactoryFactory {
  /** Null if none has that name. No name means {@code HLAfloat64Time}. */
  public static $TimeFactory$ getLogicalTimeFactory(String name) {
    return byName().get(name == null || name.isEmpty() ? "HLAfloat64Time" : name);
  }

  /** Null if none is of that class. */
  public static <T extends $TimeFactory$> T getLogicalTimeFactory(Class<T> type) {
    return byName().values().stream().filter(type::isInstance).findFirst().map(type::cast).orElse(null);
  }

  public static Set<$TimeFactory$> getAvailableLogicalTimeFactories() {
    return new LinkedHashSet<>(byName().values());
  }

  private static Map<String, $TimeFactory$> byName() {
    Map<String, $TimeFactory$> factories = new LinkedHashMap<>();
    for ($TimeFactory$ factory : ServiceLoader.load(LogicalTimeFactory.class)) {
      factories.putIfAbsent(factory.getName(), factory);
    }
    // A plug-in's thread may have a context class loader that does not see this jar.
    // #each times
    factories.putIfAbsent("HLA$kind$Time", new partita.$edition$.$Kind$TimeFactory());
    // #end
    return factories;
  }
}
