package partita.jni;

import java.nio.charset.StandardCharsets;

/**
 * A federate's own time classes, through which the core computes on their encodings. It calls on any thread.
 * A method may throw anything to say that there is no result.
 */
public abstract class TimeArithmetic {
  /** In the order of {@code Operation} in the native library's {@code time} module. */
  private enum Operation {
    INITIAL,
    FINAL,
    EPSILON,
    IS_TIME,
    IS_INTERVAL,
    COMPARE,
    ADD,
    SUBTRACT,
    DIFFERENCE,
    DESCRIBE
  }

  private static final Operation[] OPERATIONS = Operation.values();

  protected TimeArithmetic() {}

  /** Makes the type known under this name to every federate and server in the process, unless one is. */
  public final void add(Peer peer, String name) throws Failure {
    try (Request request = Request.of(Native.service("AddTimeType"))) {
      request.putString(name);
      peer.send(request, this);
    }
  }

  protected abstract byte[] initial() throws Exception;

  protected abstract byte[] last() throws Exception;

  protected abstract byte[] epsilon() throws Exception;

  protected abstract Object decodeTime(byte[] time) throws Exception;

  protected abstract boolean isNegative(byte[] interval) throws Exception;

  protected abstract int compare(byte[] time, byte[] other) throws Exception;

  protected abstract byte[] add(byte[] time, byte[] interval) throws Exception;

  protected abstract byte[] subtract(byte[] time, byte[] interval) throws Exception;

  protected abstract byte[] difference(byte[] later, byte[] earlier) throws Exception;

  /** Called by the native library. Null for no result, or for false. */
  private byte[] operate(int operation, byte[] first, byte[] second) throws Exception {
    switch (OPERATIONS[operation]) {
      case INITIAL:
        return initial();
      case FINAL:
        return last();
      case EPSILON:
        return epsilon();
      case IS_TIME:
        return compare(first, initial()) >= 0 ? first : null;
      case IS_INTERVAL:
        return isNegative(first) ? null : first;
      case COMPARE:
        return new byte[] {(byte) Integer.signum(compare(first, second))};
      case ADD:
        // Many classes wrap round, where the standard asks for an exception.
        byte[] sum = add(first, second);
        return compare(sum, first) >= 0 && compare(sum, last()) <= 0 ? sum : null;
      case SUBTRACT:
        byte[] rest = subtract(first, second);
        return compare(rest, initial()) >= 0 ? rest : null;
      case DIFFERENCE:
        return difference(first, second);
      default:
        return decodeTime(first).toString().getBytes(StandardCharsets.UTF_8);
    }
  }
}
