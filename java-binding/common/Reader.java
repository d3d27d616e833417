package partita.jni;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Reads what the native library wrote. Its {@code wire} module describes the format. */
public class Reader {
  private static final byte[] NO_BYTES = {};

  ByteBuffer bytes;

  Reader() {}

  public final boolean getBoolean() {
    return bytes.get() != 0;
  }

  public final int getInt() {
    return bytes.getInt();
  }

  public final long getLong() {
    return bytes.getLong();
  }

  public final double getDouble() {
    return bytes.getDouble();
  }

  public final byte[] getBytes() {
    int length = getInt();
    if (length == 0) {
      return NO_BYTES;
    }
    byte[] value = new byte[length];
    bytes.get(value);
    return value;
  }

  public final String getString() {
    return new String(getBytes(), StandardCharsets.UTF_8);
  }
}
