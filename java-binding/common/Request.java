package partita.jni;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/**
 * The arguments of one service, and then its result, in memory that the native library can reach. Each thread
 * keeps one for each level to which its calls nest.
 */
public final class Request extends Reader implements AutoCloseable {
  private static final int INITIAL_BYTES = 4 << 10;
  /** A larger buffer is not kept for the next call. */
  private static final int KEPT_BYTES = 32 << 20;
  /** The core's limit for one message. */
  private static final int MOST_BYTES = 1 << 30;
  private static final int VALUE_ALIGNMENT = 8;
  private static final ThreadLocal<Request> OUTERMOST = ThreadLocal.withInitial(Request::new);

  long address;
  private boolean isInUse;
  private Request nested;

  private Request() {
    allocate(INITIAL_BYTES);
  }

  /** Starts a request for the service to which {@link Native#service} gave this number. */
  public static Request of(int service) {
    Request request = OUTERMOST.get();
    while (request.isInUse) {
      if (request.nested == null) {
        request.nested = new Request();
      }
      request = request.nested;
    }
    request.isInUse = true;
    request.bytes.clear();
    request.bytes.putInt(service);
    return request;
  }

  @Override
  public void close() {
    isInUse = false;
    if (bytes.capacity() > KEPT_BYTES) {
      allocate(INITIAL_BYTES);
    }
  }

  public void putBoolean(boolean value) throws Failure {
    room(1).put((byte) (value ? 1 : 0));
  }

  public void putInt(int value) throws Failure {
    room(4).putInt(value);
  }

  public void putLong(long value) throws Failure {
    room(8).putLong(value);
  }

  public void putDouble(double value) throws Failure {
    room(8).putDouble(value);
  }

  /** Null counts as empty. */
  public void putBytes(byte[] value) throws Failure {
    putInt(value == null ? 0 : value.length);
    if (value != null && value.length != 0) {
      room(value.length).put(value);
    }
  }

  /** Null counts as empty. */
  public void putString(String value) throws Failure {
    putBytes(value == null ? null : value.getBytes(StandardCharsets.UTF_8));
  }

  /** Leaves room for the length of what follows, and returns the mark for {@link #endSection}. */
  public int beginSection() throws Failure {
    putInt(0);
    return bytes.position();
  }

  public void endSection(int mark) {
    bytes.putInt(mark - 4, bytes.position() - mark);
  }

  /** Appends an attribute's or a parameter's value in the core's own layout, which it need not rearrange. */
  public void putValue(int handle, byte[] value) throws Failure {
    if (value == null) {
      throw Failure.internal("the value for handle " + handle + " is null", null);
    }
    ByteBuffer out = room(8L + value.length + VALUE_ALIGNMENT).putInt(handle).putInt(value.length).put(value);
    out.putLong(out.position(), 0);
    out.position(out.position() + (-value.length & (VALUE_ALIGNMENT - 1)));
  }

  /** Turns to reading the result, which is here unless it did not fit. */
  void receive(byte[] overflow) {
    if (overflow != null) {
      allocate(overflow.length);
      bytes.put(overflow);
    }
    bytes.clear();
  }

  private ByteBuffer room(long count) throws Failure {
    if (count > bytes.remaining()) {
      grow(bytes.position() + count);
    }
    return bytes;
  }

  private void grow(long needed) throws Failure {
    if (needed > MOST_BYTES) {
      throw Failure.internal("the arguments are over the limit of " + (MOST_BYTES >> 20) + " MiB", null);
    }
    ByteBuffer written = bytes;
    allocate((int) Math.min(needed + needed / 4, MOST_BYTES));
    written.flip();
    bytes.put(written);
  }

  private void allocate(int capacity) {
    ByteBuffer fresh = ByteBuffer.allocateDirect(capacity).order(ByteOrder.LITTLE_ENDIAN);
    address = Native.address(fresh);
    bytes = fresh;
  }
}
