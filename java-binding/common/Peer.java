package partita.jni;

import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * An ambassador of the Rust runtime. While it is connected, the native library holds its {@link Receiver},
 * and that holds the ambassador while it has a target. So the garbage collector never makes a federate leave.
 */
public final class Peer {
  private static final ReferenceQueue<Peer> COLLECTED = new ReferenceQueue<>();
  private static final Set<Remains> UNDESTROYED = ConcurrentHashMap.newKeySet();

  /** A service has returned that may have changed which callbacks are to come. */
  final AtomicBoolean hasChanged = new AtomicBoolean();
  private final long pointer;

  /** Makes an ambassador for the edition of that year. */
  public Peer(int year) throws Failure {
    Native.load();
    // Freeing here, and not on a thread, leaves nothing running in a program that has disconnected.
    for (Reference<?> remains; (remains = COLLECTED.poll()) != null;) {
      UNDESTROYED.remove(remains);
      Native.destroy(((Remains) remains).pointer);
    }
    pointer = Native.create(year);
    UNDESTROYED.add(new Remains(this));
  }

  /** Invokes a service, and leaves the request at its result. */
  public void send(Request request) throws Failure {
    send(request, null);
  }

  /** For the services that take an object: a {@link Receiver} or a {@link TimeArithmetic}. */
  public void send(Request request, Object attached) throws Failure {
    int length = request.bytes.position();
    request.receive(invoke(pointer, request.address, length, request.bytes.capacity(), attached));
    if (request.getBoolean()) {
      hasChanged.set(true);
    }
    if (request.getBoolean()) {
      throw new Failure(request.getString(), request.getString(), null);
    }
  }

  /** Not static, so that this peer stays reachable until it returns. */
  private native byte[] invoke(long pointer, long address, int length, int capacity, Object attached)
      throws Failure;

  private static final class Remains extends PhantomReference<Peer> {
    final long pointer;

    Remains(Peer peer) {
      super(peer, COLLECTED);
      pointer = peer.pointer;
    }
  }
}
