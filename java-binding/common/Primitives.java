package partita.jni;

import java.util.Optional;

/** Writes the arguments whose types are the same in every edition. */
public class Primitives {
  /** These two precede an optional argument. */
  public static final boolean NONE = false;
  public static final boolean SOME = true;
  /** These two are the length of a list. */
  public static final int EMPTY = 0;
  public static final int ONE = 1;

  /** Which variant of the core's time and interval follows. */
  public static final int INTEGER_TIME = 0;
  public static final int FLOAT_TIME = 1;
  public static final int CUSTOM_TIME = 2;

  protected Primitives() {}

  public static void put(Request request, boolean value) throws Failure {
    request.putBoolean(value);
  }

  public static void put(Request request, int value) throws Failure {
    request.putInt(value);
  }

  public static void put(Request request, long value) throws Failure {
    request.putLong(value);
  }

  public static void put(Request request, double value) throws Failure {
    request.putDouble(value);
  }

  public static void put(Request request, byte[] value) throws Failure {
    request.putBytes(value);
  }

  public static void put(Request request, String value) throws Failure {
    request.putString(value);
  }

  public static void put(Request request, Optional<String> value) throws Failure {
    request.putBoolean(value.isPresent());
    if (value.isPresent()) {
      request.putString(value.get());
    }
  }

  /** For an argument that none of the standard's exceptions is about. */
  public static <T> T required(T value, String parameter) {
    if (value == null) {
      throw new IllegalArgumentException(parameter + " is null");
    }
    return value;
  }

  public static String nonEmpty(String value, String parameter) {
    if (required(value, parameter).isEmpty()) {
      throw new IllegalArgumentException(parameter + " is empty");
    }
    return value;
  }

  public static Optional<String> optional(String value) {
    return Optional.ofNullable(value);
  }
}
