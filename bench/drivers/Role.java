package bench;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A federate's part in a workload. The enumerations and offsets are those of {@code order.rs}. */
public final class Role {
  // clang-format off
  public enum Service {
    CONNECT, CONNECT_IMMEDIATE, DISCONNECT, MODULE, CREATE, JOIN, RESIGN, EVOKE, EVOKE_MANY, GROUP, ATTRIBUTE,
    INTERACTION, PARAMETER, PUBLISH_GROUP, SUBSCRIBE_GROUP, PUBLISH_INTERACTION, SUBSCRIBE_INTERACTION, REGISTER,
    UPDATE, SEND, DELETE, REQUEST_VALUES, CONSTRAIN, REGULATE, ADVANCE, NEXT_MESSAGE, ACQUIRE, RELEASE,
    ENABLE_SCOPE_ADVISORIES, CREATE_REGION, MOVE_REGION, ASSOCIATE, SUBSCRIBE_REGION, REQUEST_SAVE, SAVE,
    REQUEST_RESTORE, RESTORE, PUBLISH_DIRECTED, SUBSCRIBE_DIRECTED, SEND_DIRECTED, ELEMENT, ENCODE, DECODE,
    BUILD_AND_ENCODE
  }

  public enum Event {
    MESSAGE, DISCOVERY, REMOVAL, ENABLED, GRANT, RELEASE_REQUEST, ACQUISITION, IN_SCOPE, OUT_OF_SCOPE,
    INITIATION, COMPLETION, ENCODING
  }
  // clang-format on

  /** The order's 32-bit fields after its service. */
  public enum Field { GROUP, INTERACTION, OBJECT, REGION, SIZE, X, Y }

  private static final Service[] SERVICES = Service.values();

  static {
    System.loadLibrary("partita_bench");
  }

  private final long role;
  private final ByteBuffer order;

  public Role(String directory, int number) {
    role = begin(directory, number);
    order = order(role).order(ByteOrder.nativeOrder());
  }

  /** The next order's service, or null at the end. */
  public Service next() {
    return next(role) ? SERVICES[order.getInt(0)] : null;
  }

  public int get(Field field) {
    return order.getInt(4 + 4 * field.ordinal());
  }

  public long stamp() {
    return order.getLong(32);
  }

  public double time() {
    return order.getDouble(40);
  }

  public String text() {
    return text(role);
  }

  public long hear(Event event, long stamp, long bytes, double time) {
    return hear(role, event.ordinal(), stamp, bytes, time);
  }

  public void hear(Event event) {
    hear(event, 0, 0, 0);
  }

  private static native long begin(String directory, int number);
  private static native ByteBuffer order(long role);
  private static native String text(long role);
  private static native boolean next(long role);
  private static native long hear(long role, int event, long stamp, long bytes, double time);
}
