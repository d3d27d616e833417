package partita.jni;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.util.regex.Pattern;

/** Writes FOM modules into a request. The JVM opens URLs, since only it knows their handlers. */
public final class Modules {
  /** The same as for a file. */
  private static final int MOST_BYTES = 64 << 20;
  private static final int TIMEOUT_MILLISECONDS = 60_000;
  private static final String STANDARD_MIM = "HLAstandardMIM";
  private static final Pattern SCHEME = Pattern.compile("(?i)[a-z][a-z0-9+.-]+:");

  private Modules() {}

  /** A path is left for the runtime to read, as is a {@code file:} URL. */
  @SuppressWarnings("deprecation")
  public static void put(Request request, String designator, String exception) throws Failure {
    if (designator != null && SCHEME.matcher(designator).lookingAt()) {
      try {
        put(request, new URL(designator), exception);
        return;
      } catch (IOException unknownScheme) {
        // It may be a file with a colon in its name.
      }
    }
    request.putString(designator);
    request.putBoolean(false);
  }

  /** {@code exception} names what to throw if the URL cannot be read. */
  public static void put(Request request, URL url, String exception) throws Failure {
    if (url == null) {
      throw new Failure(exception, "the module's URL is null", null);
    }
    // Other federates can see a designator through the MOM.
    String designator = url.toString().replaceFirst("^(?!file:)(.*?://)[^/]*@", "$1");
    request.putString(designator);
    // The JVM would take the start of `file://relative/path` for an FTP server.
    boolean isFile = url.getProtocol().equals("file");
    request.putBoolean(!isFile);
    if (isFile) {
      return;
    }
    try {
      request.putBytes(read(url));
    } catch (IOException | IllegalArgumentException cause) {
      String reason = cause.toString().replace(url.toString(), designator);
      throw new Failure(exception, "cannot read " + designator + ": " + reason, null);
    }
  }

  /** A URL cannot be the standard MIM's designator, so one that ends in that name stands for it. */
  public static void putMim(Request request, URL url) throws Failure {
    if (url.getPath().matches("(.*/)?" + STANDARD_MIM)) {
      putMim(request, STANDARD_MIM);
    } else {
      put(request, url, "CouldNotOpenMIM");
    }
  }

  public static void putMim(Request request, String designator) throws Failure {
    put(request, designator, "CouldNotOpenMIM");
  }

  private static byte[] read(URL url) throws IOException {
    URLConnection connection = url.openConnection();
    // A cached jar would stay open, and hide a newer one.
    connection.setUseCaches(false);
    connection.setConnectTimeout(TIMEOUT_MILLISECONDS);
    connection.setReadTimeout(TIMEOUT_MILLISECONDS);
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    try (InputStream in = connection.getInputStream()) {
      byte[] chunk = new byte[1 << 16];
      for (int count; (count = in.read(chunk)) >= 0;) {
        content.write(chunk, 0, count);
        if (content.size() > MOST_BYTES) {
          throw new IOException("it is over the limit of " + (MOST_BYTES >> 20) + " MiB");
        }
      }
    }
    return content.toByteArray();
  }
}
