// The encodings of HLA 1.3's link-compatible API.
// #editions 1998

package hla.rti.jlc;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Numbers are big-endian. A buffer that is too short gives an {@link IndexOutOfBoundsException}. */
public class EncodingHelpers {
  // #each helpers
  public static byte[] encode$Word$($Number$ value) {
    return ByteBuffer.allocate($Size$).put$Word$(value).array();
  }

  public static void encode$Word$($Number$ value, byte[] buffer, int offset) {
    ByteBuffer.wrap(buffer).put$Word$(offset, value);
  }

  public static $Number$ decode$Word$(byte[] buffer) {
    return decode$Word$(buffer, 0);
  }

  public static $Number$ decode$Word$(byte[] buffer, int offset) {
    return ByteBuffer.wrap(buffer).get$Word$(offset);
  }

  // #end
  public static byte[] encodeBoolean(boolean value) {
    return encodeInt(value ? 1 : 0);
  }

  public static void encodeBoolean(boolean value, byte[] buffer, int offset) {
    encodeInt(value ? 1 : 0, buffer, offset);
  }

  public static boolean decodeBoolean(byte[] buffer) {
    return decodeBoolean(buffer, 0);
  }

  public static boolean decodeBoolean(byte[] buffer, int offset) {
    return decodeInt(buffer, offset) != 0;
  }

  /** Three zeros follow the byte, as in the standard's own class. */
  public static byte[] encodeByte(int value) {
    return new byte[] {(byte) value, 0, 0, 0};
  }

  public static void encodeByte(int value, byte[] buffer, int offset) {
    buffer[offset] = (byte) value;
  }

  public static byte decodeByte(byte[] buffer) {
    return decodeByte(buffer, 0);
  }

  public static byte decodeByte(byte[] buffer, int offset) {
    return buffer[offset];
  }

  /** UTF-8 and a zero byte. */
  public static byte[] encodeString(String value) {
    return (value + '\0').getBytes(StandardCharsets.UTF_8);
  }

  /** The zero byte may be missing, as it is from the tag of a C++ federate. */
  public static String decodeString(byte[] buffer) {
    boolean isTerminated = buffer.length > 0 && buffer[buffer.length - 1] == 0;
    return new String(buffer, 0, buffer.length - (isTerminated ? 1 : 0), StandardCharsets.UTF_8);
  }
}
