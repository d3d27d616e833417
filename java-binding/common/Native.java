package partita.jni;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;

/** The native library, and the numbers that it gives to services and callbacks. */
public final class Native {
  private static List<String> services;
  private static String[] callbacks;

  private Native() {}

  /** Loads the library unless it is loaded. One failure does not prevent another try. */
  public static synchronized void load() throws Failure {
    if (services != null) {
      return;
    }
    try {
      loadFrom(Bundle.unpack());
    } catch (IOException | UnsatisfiedLinkError | SecurityException cause) {
      throw Failure.internal("cannot load Partita's native library: " + cause, cause);
    }
    String[] lists = vocabulary().split("\n");
    callbacks = Arrays.stream(lists[1].split(" ")).map(String::intern).toArray(String[] ::new);
    services = Arrays.asList(lists[0].split(" "));
  }

  /** The number of the service that the core knows by this name. */
  public static synchronized int service(String name) {
    int number = services.indexOf(name);
    if (number < 0) {
      throw new UnsatisfiedLinkError("Partita's native library has no service " + name);
    }
    return number;
  }

  static String callback(int number) {
    return callbacks[number];
  }

  @SuppressWarnings("restricted")
  private static void loadFrom(Path library) throws IOException {
    try {
      System.load(library.toString());
    } catch (UnsatisfiedLinkError taken) {
      // A file belongs to one class loader, and a container may load this jar in several.
      Path copy = Files.createTempFile(library.getParent(), "copy", ".so");
      try {
        System.load(Files.copy(library, copy, StandardCopyOption.REPLACE_EXISTING).toString());
      } finally {
        Files.delete(copy);
      }
    }
  }

  /** The names of the services on one line, and of the callbacks on the next. */
  private static native String vocabulary();

  static native long address(ByteBuffer direct);

  static native long create(int year);

  static native void destroy(long pointer);
}
