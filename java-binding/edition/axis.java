// What the time classes compute with.
// #editions 1998 2000 2010 2025

package partita.$edition$;

import $Exceptions$.IllegalTimeArithmetic;
import java.nio.ByteBuffer;

/** Arithmetic that stays between the initial and the final time, and the encoding. */
final class Axis {
  static final int BYTES = 8;

  private Axis() {}

  static long add(long left, long right) throws IllegalTimeArithmetic {
    if (right > 0 ? left > Long.MAX_VALUE - right || left + right < 0 : left < 0 || left + right < 0) {
      throw outside(left + " + " + right, "HLAinteger64Time");
    }
    return left + right;
  }

  static long subtract(long left, long right) throws IllegalTimeArithmetic {
    if (left < right || left - right < 0) {
      throw outside(left + " - " + right, "HLAinteger64Time");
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
      throw outside(left + (right < 0 ? " - " : " + ") + Math.abs(right), "HLAfloat64Time");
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
