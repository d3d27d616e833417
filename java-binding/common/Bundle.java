package partita.jni;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;

/** Unpacks the native library and the {@code partita} program, side by side, into a private directory. */
final class Bundle {
  private static final String LIBRARY = "libpartita_java.so";
  private static final String PROGRAM = "partita";
  private static final Set<PosixFilePermission> PRIVATE = PosixFilePermissions.fromString("rwx------");

  private Bundle() {}

  /** Returns the library's path. */
  static Path unpack() throws IOException {
    Properties contents = new Properties();
    try (InputStream in = open("contents.properties")) {
      contents.load(in);
    }
    IOException failure = new IOException("nowhere to unpack it; set PARTITA_CACHE_DIR");
    for (Path place : places()) {
      try {
        Path directory = claim(claim(place).resolve(contents.getProperty("build")));
        for (String name : new String[] {PROGRAM, LIBRARY}) {
          extract(name, Long.parseLong(contents.getProperty(name)), directory);
        }
        return directory.resolve(LIBRARY);
      } catch (IOException cause) {
        failure = new IOException(failure.getMessage() + " (" + cause + ")", cause);
      }
    }
    throw failure;
  }

  /** A container's user may have no home, or one that cannot be written to. */
  private static List<Path> places() {
    List<Path> places = new ArrayList<>();
    String chosen = System.getenv("PARTITA_CACHE_DIR");
    if (chosen != null && !chosen.isEmpty()) {
      places.add(Paths.get(chosen).toAbsolutePath());
      return places;
    }
    Path cache = Paths.get(System.getenv().getOrDefault("XDG_CACHE_HOME", ""));
    if (!cache.isAbsolute()) {
      cache = Paths.get(System.getProperty("user.home"), ".cache");
    }
    if (cache.isAbsolute()) {
      places.add(cache.resolve("partita"));
    }
    String user = System.getProperty("user.name").replaceAll("\\W", "_");
    places.add(Paths.get(System.getProperty("java.io.tmpdir"), "partita-java-" + user).toAbsolutePath());
    return places;
  }

  /** Makes sure of a directory in which nobody else can have put anything. */
  private static Path claim(Path directory) throws IOException {
    Files.createDirectories(directory, PosixFilePermissions.asFileAttribute(PRIVATE));
    PosixFileAttributes found =
        Files.readAttributes(directory, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    boolean isOurs =
        found.isDirectory() && found.owner().equals(Files.getOwner(Paths.get("/proc/self/task")));
    if (!isOurs || found.permissions().contains(PosixFilePermission.GROUP_WRITE)
        || found.permissions().contains(PosixFilePermission.OTHERS_WRITE)) {
      throw new IOException(directory + " is a link, is another user's, or can be written to by others");
    }
    return directory;
  }

  /** A file appears under its name only when it is whole, so federates may start at the same instant. */
  private static void extract(String name, long size, Path directory) throws IOException {
    Path file = directory.resolve(name);
    if (!Files.isRegularFile(file) || Files.size(file) != size) {
      Path fresh = Files.createTempFile(directory, name, ".new");
      try {
        try (InputStream in = open(name);
             FileChannel out = FileChannel.open(fresh, StandardOpenOption.WRITE)) {
          if (out.transferFrom(Channels.newChannel(in), 0, size) != size) {
            throw new IOException("the jar's " + name + " is cut short");
          }
          out.force(false);
        }
        Files.move(Files.setPosixFilePermissions(fresh, PRIVATE), file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(fresh);
      }
    }
    if (!Files.isExecutable(file)) {
      throw new IOException("programs cannot be run from " + directory);
    }
  }

  private static InputStream open(String name) throws IOException {
    String architecture = System.getProperty("os.arch").replace("amd64", "x86_64");
    String platform = System.getProperty("os.name").toLowerCase(Locale.ROOT) + "-" + architecture;
    InputStream in = Bundle.class.getResourceAsStream("/META-INF/native/" + platform + "/" + name);
    if (in == null) {
      throw new IOException("this jar was not built for " + platform);
    }
    return in;
  }
}
