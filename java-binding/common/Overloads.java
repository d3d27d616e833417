package partita.jni;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** RTIs differ in which overload of a callback they invoke, and federates override those that theirs did. */
public final class Overloads {
  private Overloads() {}

  /** Whether the federate has its own body for each overload whose parameters pass the test. */
  public static boolean isOverridden(
      Object federate, Class<?> ignorer, String name, Predicate<List<Class<?>>> test) {
    try {
      for (Method method : federate.getClass().getMethods()) {
        if (method.getDeclaringClass() == ignorer && method.getName().equals(name)
            && test.test(Arrays.asList(method.getParameterTypes()))) {
          return false;
        }
      }
    } catch (NoClassDefFoundError unresolved) {
      // Some other method of the federate names a class that is absent, which reflection cannot get past.
    }
    return true;
  }
}
