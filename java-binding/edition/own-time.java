// A federate's own time classes.
// #editions 1998 2000 2010 2025

package partita.$edition$;

import $Exceptions$.*;
import $Times$.*;
import hla.$edition$.*;
import java.lang.reflect.*;
import java.util.*;
import partita.jni.*;

@SuppressWarnings({"rawtypes", "unchecked"})
final class OwnTime extends TimeArithmetic {
  // #if 1998 2000
  // #each timeValues
  final Class<?> $kind$Class;
  private final $Base$Factory $kind$Factory;
  // #end

  OwnTime(MobileFederateServices services) {
    // #each timeValues
    $kind$Factory = Primitives.required(services.$Field$, "services.$Field$");
    // #end
    timeClass = timeFactory.makeInitial().getClass();
    intervalClass = intervalFactory.makeZero().getClass();
  }

  static OwnTime standard() {
    return new OwnTime(
        new MobileFederateServices(new Float64TimeFactory(), new Float64TimeIntervalFactory()));
  }

  /** For a federate that joins without naming any. */
  static OwnTime configured() throws RTIinternalError {
    String name = System.getProperty("partita.timeClass");
    try {
      return name == null ? standard() : beside(Class.forName(name));
    } catch (ReflectiveOperationException cause) {
      throw new RTIinternalError("cannot use partita.timeClass=" + name + ": " + cause, cause);
    }
  }

  /**
   * Vendors name the four classes X, XInterval, XFactory and XIntervalFactory. This takes one of the first
   * two.
   */
  static OwnTime beside(Class<?> type) throws ReflectiveOperationException {
    String stem = type.getName().replaceFirst("Interval\\z", "");
    return new OwnTime(new MobileFederateServices(make(LogicalTimeFactory.class, stem + "Factory", type),
        make(LogicalTimeIntervalFactory.class, stem + "IntervalFactory", type)));
  }

  /** Portico's factory of intervals has the methods of its interface, but does not declare it. */
  private static <T> T make(Class<T> role, String name, Class<?> neighbour)
      throws ReflectiveOperationException {
    Object factory = Class.forName(name, true, neighbour.getClassLoader()).getConstructor().newInstance();
    if (role.isInstance(factory)) {
      return role.cast(factory);
    }
    Map<Method, Method> methods = new HashMap<>();
    for (Method method : role.getMethods()) {
      methods.put(method, factory.getClass().getMethod(method.getName(), method.getParameterTypes()));
    }
    InvocationHandler forward =
        (proxy, method, arguments) -> methods.getOrDefault(method, method).invoke(factory, arguments);
    return role.cast(Proxy.newProxyInstance(role.getClassLoader(), new Class<?>[] {role}, forward));
  }

  /** Has the core exchange times in these classes' encoding. */
  void announce(Peer peer) throws Failure, RTIexception {
    try (Request request = Request.of(Native.service("UseTimeClass"))) {
      request.putBytes(last());
      request.putString(timeClass.getName());
      peer.send(request, this);
    }
  }

  // #each timeValues
  $Base$ read$Kind$(Reader in) throws CouldNotDecode {
    if (in.getInt() != Primitives.CUSTOM_TIME) {
      throw new CouldNotDecode("the federation's times cannot be given as " + timeClass.getName());
    }
    return decode$Kind$(in.getBytes());
  }

  // #end
  @Override
  protected LogicalTime decodeTime(byte[] time) throws CouldNotDecode {
    return timeFactory.decode(time, 0);
  }

  private LogicalTimeInterval decodeInterval(byte[] interval) throws CouldNotDecode {
    return intervalFactory.decode(interval, 0);
  }
  // #else
  private final LogicalTimeFactory timeFactory;
  private final LogicalTimeFactory intervalFactory;

  OwnTime(LogicalTimeFactory factory) {
    timeFactory = factory;
    intervalFactory = factory;
  }

  @Override
  protected LogicalTime decodeTime(byte[] time) throws CouldNotDecode {
    return timeFactory.decodeTime(time, 0);
  }

  private LogicalTimeInterval decodeInterval(byte[] interval) throws CouldNotDecode {
    return intervalFactory.decodeInterval(interval, 0);
  }
  // #end

  // #each timeValues
  static byte[] encode($Base$ value) throws RTIexception {
    byte[] encoding = new byte[value.encodedLength()];
    value.encode(encoding, 0);
    return encoding;
  }

  // #end
  @Override
  protected byte[] initial() throws RTIexception {
    return encode(timeFactory.makeInitial());
  }

  // #if 1998
  LogicalTime makeFinal() {
    LogicalTime time = timeFactory.makeInitial();
    time.setFinal();
    return time;
  }

  @Override
  protected byte[] last() throws RTIexception {
    return encode(makeFinal());
  }

  @Override
  protected byte[] epsilon() throws RTIexception {
    LogicalTimeInterval interval = intervalFactory.makeZero();
    interval.setEpsilon();
    return encode(interval);
  }

  @Override
  protected boolean isNegative(byte[] interval) throws RTIexception {
    return decodeInterval(interval).isLessThan(intervalFactory.makeZero());
  }

  @Override
  protected int compare(byte[] time, byte[] other) throws RTIexception {
    LogicalTime left = decodeTime(time);
    LogicalTime right = decodeTime(other);
    return left.isLessThan(right) ? -1 : left.isGreaterThan(right) ? 1 : 0;
  }

  @Override
  protected byte[] add(byte[] time, byte[] interval) throws RTIexception {
    LogicalTime sum = decodeTime(time);
    sum.increaseBy(decodeInterval(interval));
    return encode(sum);
  }

  @Override
  protected byte[] subtract(byte[] time, byte[] interval) throws RTIexception {
    LogicalTime rest = decodeTime(time);
    rest.decreaseBy(decodeInterval(interval));
    return encode(rest);
  }

  @Override
  protected byte[] difference(byte[] later, byte[] earlier) throws RTIexception {
    return encode(decodeTime(later).subtract(decodeTime(earlier)));
  }
  // #else
  @Override
  protected byte[] last() throws RTIexception {
    return encode(timeFactory.makeFinal());
  }

  @Override
  protected byte[] epsilon() throws RTIexception {
    return encode(intervalFactory.makeEpsilon());
  }

  @Override
  protected boolean isNegative(byte[] interval) throws RTIexception {
    return decodeInterval(interval).compareTo(intervalFactory.makeZero()) < 0;
  }

  @Override
  protected int compare(byte[] time, byte[] other) throws RTIexception {
    return decodeTime(time).compareTo(decodeTime(other));
  }

  @Override
  protected byte[] add(byte[] time, byte[] interval) throws RTIexception {
    return encode(decodeTime(time).add(decodeInterval(interval)));
  }

  @Override
  protected byte[] subtract(byte[] time, byte[] interval) throws RTIexception {
    return encode(decodeTime(time).subtract(decodeInterval(interval)));
  }

  @Override
  protected byte[] difference(byte[] later, byte[] earlier) throws RTIexception {
    return encode(decodeTime(later).distance(decodeTime(earlier)));
  }
  // #end
}
