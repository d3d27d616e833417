package partita.tests;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.Timer;
import java.util.TimerTask;

/** Assertions, and the runner. A test is a public method of its class, and gets a new instance. */
public final class Check {
  private static final long PATIENCE_MILLISECONDS = 120_000;

  /** Code that may throw anything. */
  public interface Action {
    void run() throws Exception;
  }

  private Check() {}

  /** Runs every test of these classes, and ends the process. */
  public static void runAll(Class<?>... suites) throws Exception {
    Timer watchdog = new Timer(true);
    int count = 0;
    int failures = 0;
    for (Class<?> suite : suites) {
      Method[] methods = suite.getDeclaredMethods();
      Arrays.sort(methods, Comparator.comparing(Method::getName));
      for (Method test : methods) {
        if (test.getModifiers() == Modifier.PUBLIC) {
          count++;
          failures += passes(suite, test, watchdog) ? 0 : 1;
        }
      }
    }
    System.err.println(suites[0].getPackage().getName() + ": " + count + " tests, " + failures + " failed");
    System.exit(failures == 0 ? 0 : 1);
  }

  private static boolean passes(Class<?> suite, Method test, Timer watchdog) throws Exception {
    String name = suite.getSimpleName() + "." + test.getName();
    TimerTask timeout = new TimerTask() {
      @Override
      public void run() {
        System.err.println(name + " does not end");
        Runtime.getRuntime().halt(1);
      }
    };
    watchdog.schedule(timeout, PATIENCE_MILLISECONDS);
    Object instance = suite.getConstructor().newInstance();
    try {
      test.invoke(instance);
      if (instance instanceof Fixture) {
        ((Fixture) instance).tearDown();
      }
      return true;
    } catch (InvocationTargetException failure) {
      System.err.println(name + " failed:");
      failure.getCause().printStackTrace();
      return false;
    } finally {
      timeout.cancel();
    }
  }

  /** A suite that has something to undo after a test that passed. */
  public interface Fixture {
    void tearDown() throws Exception;
  }

  public static void that(boolean condition, String claim) {
    if (!condition) {
      throw new AssertionError("it is false that " + claim);
    }
  }

  public static void equal(Object expected, Object found) {
    if (!Objects.deepEquals(expected, found)) {
      throw new AssertionError("expected, and found: " + Arrays.deepToString(new Object[] {expected, found}));
    }
  }

  public static <T extends Throwable> T raises(Class<T> expected, Action action) {
    try {
      action.run();
    } catch (Throwable thrown) {
      if (thrown.getClass() == expected) {
        return expected.cast(thrown);
      }
      throw new AssertionError("expected " + expected.getSimpleName(), thrown);
    }
    throw new AssertionError("expected " + expected.getSimpleName() + ", but nothing was thrown");
  }

  /** Spaces are ignored. */
  public static byte[] bytes(String hexadecimal) {
    String digits = hexadecimal.replace(" ", "");
    byte[] bytes = new byte[digits.length() / 2];
    for (int index = 0; index < bytes.length; index++) {
      bytes[index] = (byte) Integer.parseInt(digits.substring(2 * index, 2 * index + 2), 16);
    }
    return bytes;
  }
}
