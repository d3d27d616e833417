package partita.jni;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Takes one connection's callbacks from the native library, in batches.
 *
 * <p>Only a batch's first callback has taken effect. The rest are previews of messages that are still in the
 * core's queue, so a batch can end anywhere, and does when a service may have changed what is to come.
 */
public final class Receiver {
  /** An edition's federate ambassador. */
  public interface Target {
    /** Reads the callback's arguments, and invokes it. */
    void dispatch(String callback, Reader arguments) throws Exception;
  }

  private final AtomicBoolean hasChanged;
  private final Reader reader = new Reader();
  /** That of the thread that connected, until the callback thread has taken it over. */
  private ClassLoader contextLoader = Thread.currentThread().getContextClassLoader();
  private volatile Target target;

  public Receiver(Peer peer) {
    hasChanged = peer.hasChanged;
  }

  /** Callbacks are dropped while the target is null. */
  public Receiver aimAt(Target target) {
    this.target = target;
    return this;
  }

  /**
   * Called by the native library, which learns from the batch's first word how many callbacks were begun.
   *
   * @param moved the batch's memory, or null if that is the same as last time
   * @param nanoseconds how long to go on for, or negative for no limit
   * @param isEvoked false on the callback thread
   */
  private void deliver(ByteBuffer moved, int count, long nanoseconds, boolean isEvoked) throws Failure {
    if (moved != null) {
      reader.bytes = moved.order(ByteOrder.LITTLE_ENDIAN);
    }
    if (!isEvoked && contextLoader != null) {
      Thread.currentThread().setContextClassLoader(contextLoader);
      contextLoader = null;
    }
    ByteBuffer batch = reader.bytes;
    boolean isTimed = count > 1 && nanoseconds >= 0;
    long start = isTimed ? System.nanoTime() : 0;
    try {
      int next = 4;
      for (int begun = 1; begun <= count; begun++) {
        batch.putInt(0, begun).position(next);
        next = batch.getInt();
        invoke(Native.callback(batch.getInt()), isEvoked);
        if (hasChanged.get() || isTimed && System.nanoTime() - start >= nanoseconds) {
          break;
        }
      }
    } finally {
      if (hasChanged.get()) {
        hasChanged.set(false);
      }
    }
  }

  private void invoke(String callback, boolean isEvoked) throws Failure {
    Target current = target;
    try {
      if (current != null) {
        current.dispatch(callback, reader);
      }
    } catch (Exception | Error thrown) {
      if (!isEvoked) {
        // There is no caller to throw it to.
        Thread thread = Thread.currentThread();
        thread.getUncaughtExceptionHandler().uncaughtException(thread, thrown);
      } else if (thrown instanceof Error) {
        throw(Error) thrown;
      } else {
        throw Failure.internal("the federate's " + callback + " callback threw " + thrown, thrown);
      }
    }
  }
}
