// The byte forms of IEEE 1516.2's basic and simple types.
// #editions 2000 2010 2025

package partita.$edition$;

import $Encoding$.*;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

final class Octets {
  /** The size and boundary of an element count. */
  static final int COUNT = 4;

  private Octets() {}

  static int aligned(int offset, int boundary) {
    return offset
        + (Integer.bitCount(boundary) == 1 ? -offset & (boundary - 1) : Math.floorMod(-offset, boundary));
  }

  /** Aligns, with zeros, since the buffer may hold an earlier value. */
  static void pad(ByteWrapper out, int boundary) {
    int start = out.getPos();
    out.align(boundary);
    if (out.getPos() != start) {
      Arrays.fill(out.array(), start, out.getPos(), (byte) 0);
    }
  }

  private static int remaining(ByteWrapper in) {
    // #if 2000
    return in.array().length - in.getPos();
    // #else
    return in.remaining();
    // #end
  }

  /** Reads the number of elements that follow, each of at least {@code size} bytes. */
  static int getCount(ByteWrapper in, int size) throws DecoderException {
    int count = in.getInt();
    if (count < 0 || (long) count * size > remaining(in)) {
      throw new DecoderException("the count is " + count + ", but " + remaining(in) + " bytes follow it");
    }
    return count;
  }

  static void putCounted(ByteWrapper out, byte[] bytes) {
    out.putInt(bytes.length);
    out.put(bytes);
  }

  static byte[] getCounted(ByteWrapper in) throws DecoderException {
    byte[] bytes = new byte[getCount(in, 1)];
    in.get(bytes);
    return bytes;
  }

  static void putOctet(ByteWrapper out, byte value) {
    out.put(value);
  }

  static byte getOctet(ByteWrapper in) {
    return (byte) in.get();
  }

  static void putBoolean(ByteWrapper out, boolean value) {
    out.putInt(value ? 1 : 0);
  }

  static boolean getBoolean(ByteWrapper in) {
    return in.getInt() != 0;
  }

  static void putInteger16BE(ByteWrapper out, short value) {
    out.put(value >> 8);
    out.put(value);
  }

  static short getInteger16BE(ByteWrapper in) {
    return (short) (in.get() << 8 | in.get());
  }

  static void putInteger32BE(ByteWrapper out, int value) {
    out.putInt(value);
  }

  static int getInteger32BE(ByteWrapper in) {
    return in.getInt();
  }

  static void putInteger64BE(ByteWrapper out, long value) {
    out.putInt((int) (value >> 32));
    out.putInt((int) value);
  }

  static long getInteger64BE(ByteWrapper in) {
    return (long) in.getInt() << 32 | Integer.toUnsignedLong(in.getInt());
  }

  // #each integers
  static void putInteger$Bits$LE(ByteWrapper out, $Number$ value) {
    putInteger$Bits$BE(out, $Box$.reverseBytes(value));
  }

  static $Number$ getInteger$Bits$LE(ByteWrapper in) {
    return $Box$.reverseBytes(getInteger$Bits$BE(in));
  }

  // #end
  // #each byteOrders
  static void putFloat32$Order$(ByteWrapper out, float value) {
    putInteger32$Order$(out, Float.floatToRawIntBits(value));
  }

  static float getFloat32$Order$(ByteWrapper in) {
    return Float.intBitsToFloat(getInteger32$Order$(in));
  }

  static void putFloat64$Order$(ByteWrapper out, double value) {
    putInteger64$Order$(out, Double.doubleToRawLongBits(value));
  }

  static double getFloat64$Order$(ByteWrapper in) {
    return Double.longBitsToDouble(getInteger64$Order$(in));
  }

  // #end
  static int lengthOfAsciiString(String value) {
    return COUNT + value.length();
  }

  /** Takes all 256 values of a byte, so that whatever was decoded can be encoded again. */
  static void putAsciiString(ByteWrapper out, String value) {
    out.putInt(value.length());
    for (int index = 0; index < value.length(); index++) {
      char character = value.charAt(index);
      if (character > 0xff) {
        throw new EncoderException(String.format("HLAASCIIstring cannot hold U+%04X", (int) character));
      }
      out.put(character);
    }
  }

  static String getAsciiString(ByteWrapper in) throws DecoderException {
    return new String(getCounted(in), StandardCharsets.ISO_8859_1);
  }

  static int lengthOfUnicodeString(String value) {
    return COUNT + 2 * value.length();
  }

  static void putUnicodeString(ByteWrapper out, String value) {
    out.putInt(value.length());
    pass(out, 2 * value.length()).put(value.toCharArray());
  }

  static String getUnicodeString(ByteWrapper in) throws DecoderException {
    char[] units = new char[getCount(in, 2)];
    pass(in, 2 * units.length).get(units);
    return new String(units);
  }

  /** Advances, and returns the big-endian code units that it passed. */
  private static CharBuffer pass(ByteWrapper wrapper, int bytes) {
    wrapper.advance(bytes);
    return ByteBuffer.wrap(wrapper.array(), wrapper.getPos() - bytes, bytes).asCharBuffer();
  }
}

// #if 2000
// #each codingExceptions
/** This edition declares no exception for that. */
public final class $Name$ extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  $Name$(String message) {
    super(message);
  }

  $Name$(String message, Throwable cause) {
    super(message, cause);
  }
}

// #end
// #end
