// Federates in processes of their own.
// #editions 2010 2025

package partita.tests.$edition$;

import static partita.tests.Check.*;

import hla.$edition$.*;
import hla.$edition$.encoding.*;
import hla.$edition$.time.*;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.*;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Joins with immediate callbacks, and returns from {@code main} without resigning. Given a cache, it first
 * removes the library from it.
 */
public final class Forgetful {
  private Forgetful() {}

  public static void main(String[] arguments) throws Exception {
    Federation federation = new Federation() {};
    Member receiver = new Member();
    for (String cache : arguments) {
      try (Stream<Path> files = Files.walk(Paths.get(cache))) {
        that(files.filter(file -> file.toString().endsWith(".so")).findAny().get().toFile().delete(),
            "it is gone");
      }
    }
    federation.join(receiver, CallbackModel.HLA_IMMEDIATE);
    Member sender = federation.join(new Member());
    while (receiver.notes.isEmpty()) {
      sender.sendNumbers(0, 1, receiver);
    }
  }
}

public final class ProcessTests extends Federation {
  private final Path scratch =
      Files.createTempDirectory(Paths.get(System.getenv("PARTITA_CACHE_DIR")), "test");

  public ProcessTests() throws Exception {}

  /** Field case F28, from the jar alone: nothing is unpacked yet, no server runs, and none is on the path. */
  public void federatesThatStartTogetherEndQuietlyByThemselves() throws Exception {
    List<Process> federates = new ArrayList<>();
    for (int count = 0; count < 3; count++) {
      ProcessBuilder federate = java(Forgetful.class.getName());
      federate.environment().put("PARTITA_RUNTIME_DIR", scratch.resolve("run").toString());
      federate.environment().put("PATH", "");
      federates.add(federate.start());
    }
    for (Process federate : federates) {
      equal("", output(federate, 0));
    }
    try (Stream<Path> files = Files.walk(scratch.resolve("cache"))) {
      List<Path> all = files.sorted().collect(Collectors.toList());
      equal(4, all.size());
      for (Path file : all) {
        equal("rwx------", PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));
      }
    }
  }

  /** A federate that unpacks at the same instant replaces the file that this one has loaded. */
  public void theServerStartsAfterTheLibrarysFileIsGone() throws Exception {
    ProcessBuilder federate = java(Forgetful.class.getName());
    federate.command().add(scratch.resolve("cache").toString());
    federate.environment().put("PARTITA_RUNTIME_DIR", scratch.resolve("run").toString());
    federate.environment().put("PATH", "");
    equal("", output(federate.start(), 0));
  }

  public void aCacheThatOthersCanWriteToIsRefused() throws Exception {
    Path cache = Files.createDirectory(scratch.resolve("cache"));
    Files.setPosixFilePermissions(cache, PosixFilePermissions.fromString("rwxrwxrwx"));
    String output = output(java(Forgetful.class.getName()).start(), 1);
    that(output.contains("RTIinternalError") && output.contains("written to by others"),
        "it says why: " + output);
    equal(0, cache.toFile().list().length);
  }

  public void aSecondClassLoaderMayLoadTheJar() throws Exception {
    join(new Member());
    URL jar = RtiFactory.class.getProtectionDomain().getCodeSource().getLocation();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {jar}, null)) {
      Class<?> type = loader.loadClass(RtiFactory.class.getName());
      Object rti =
          type.getMethod("getRtiAmbassador").invoke(ServiceLoader.load(type, loader).iterator().next());
      equal(false, rti.getClass().getMethod("evokeCallback", double.class).invoke(rti, 0));
    }
  }

  // #if 2010
  public void theExampleRuns() throws Exception {
    ProcessBuilder example = java("Orbit");
    example.command().add(new File("examples/java/Orbit.xml").getAbsolutePath());
    that(output(example.start(), 0).contains("at 90.0 s the station sees Satellite at 6.0 degrees"),
        "it is seen");
  }
  // #end

  private ProcessBuilder java(String main) {
    String java = Paths.get(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder builder = new ProcessBuilder(
        java, "-Xcheck:jni", "-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path"), main);
    if (!System.getProperty("java.specification.version").matches("1\\.8|9|1[0-6]")) {
      builder.command().add(1, "--enable-native-access=ALL-UNNAMED");
    }
    builder.environment().put("PARTITA_CACHE_DIR", scratch.resolve("cache").toString());
    return builder.redirectErrorStream(true);
  }

  static String output(Process process, int status) throws Exception {
    try (Scanner all = new Scanner(process.getInputStream(), "UTF-8")) {
      String output = all.useDelimiter("\\A").hasNext() ? all.next() : "";
      that(process.waitFor() == status, "the process ends with " + status + ", after: " + output);
      return output;
    }
  }
}

/** Sends a value of each encoder to the C++ federate in {@code exchange.cpp}, which answers with its own. */
public final class ExchangeTests extends Federation {
  static String program;

  private final EncoderFactory encoders = RtiFactoryFactory.getRtiFactory().getEncoderFactory();
  private final Queue<byte[]> answers = new ArrayDeque<>();
  private final Set<String> exchanged = new TreeSet<>();
  private Member member;

  public ExchangeTests() throws Exception {}

  public void cxxAndJavaEncodeAlike() throws Exception {
    member = join(new Member() {
      @Override
      void onValue(byte[] value, byte[] tag) {
        answers.add(value);
      }
    });
    Process cxx = new ProcessBuilder(program, name).inheritIO().start();
    member.evokeUntil(() -> !cxx.isAlive() || answers.poll() != null);
    // #each scalars
    exchange("$Name$", encoders.create$Name$($value$Sample()), encoders.create$Name$());
    // #end
    exchange("astral", encoders.createHLAunicodeString("\u00e9\u20ac\ud83d\ude80"),
        encoders.createHLAunicodeString());
    exchange(
        "HLAopaqueData", encoders.createHLAopaqueData(bytes("00 ff 07")), encoders.createHLAopaqueData());
    exchange("HLAfixedRecord", record(7), record(0));
    exchange("HLAfixedArray", encoders.createHLAfixedArray(record(1), record(2)),
        encoders.createHLAfixedArray(index -> record(0), 2));
    exchange("HLAvariableArray", encoders.createHLAvariableArray(null, record(1), record(2)),
        encoders.createHLAvariableArray(index -> record(0)));
    // #each variantRecords
    exchange("$Name$", make$Name$(2, 7), make$Name$(1, 0));
    // #end
    // #if 2025
    HLAinteger64TimeFactory clock = (HLAinteger64TimeFactory) member.rti.getTimeFactory();
    exchange("HLAlogicalTime", encoders.createHLAlogicalTime(member.rti, clock.makeTime(longSample())),
        encoders.createHLAlogicalTime(member.rti));
    exchange("HLAlogicalTimeInterval",
        encoders.createHLAlogicalTimeInterval(member.rti, clock.makeInterval(5)),
        encoders.createHLAlogicalTimeInterval(member.rti));
    // C++ has no encoders for handles, and puts a handle's own encoding in opaque data.
    // #each handles
    exchange("HLA$kind$Handle",
        encoders.createHLA$kind$Handle(
            member.rti, member.rti.get$Kind$HandleFactory().decode(bytes("00000000 00000002"), 8 - $Bytes$)),
        encoders.createHLA$kind$Handle(member.rti));
    // #end
    // #end
    member.send(new byte[0], null);
    equal(0, cxx.waitFor());
    for (java.lang.reflect.Method creator : EncoderFactory.class.getMethods()) {
      that(exchanged.contains(creator.getReturnType().getSimpleName()), creator.getName() + " was tried");
    }
  }

  private void exchange(String encoder, DataElement sample, DataElement blank) throws Exception {
    member.send(sample.toByteArray(), encoder.getBytes(StandardCharsets.UTF_8));
    member.evokeUntil(() -> !answers.isEmpty());
    byte[] answer = answers.remove();
    equal(encoder + Arrays.toString(sample.toByteArray()), encoder + Arrays.toString(answer));
    blank.decode(answer);
    equal(sample, blank);
    exchanged.add(encoder);
  }

  /** It has padding inside, an empty array that still has a boundary, and no padding at its end. */
  private HLAfixedRecord record(int number) {
    HLAfixedRecord record = encoders.createHLAfixedRecord();
    record.add(encoders.createHLAoctet((byte) number));
    record.add(encoders.createHLAvariableArray(index -> encoders.createHLAfloat64BE()));
    record.add(encoders.createHLAinteger16LE((short) number));
    return record;
  }

  // #each variantRecords
  private DataElement make$Name$(int discriminant, int number) {
    $Name$<HLAoctet> record = encoders.create$Name$(encoders.createHLAoctet((byte) discriminant));
    record.setVariant(encoders.createHLAoctet((byte) 1), encoders.createHLAfloat64BE());
    record.setVariant(encoders.createHLAoctet((byte) 2), encoders.createHLAinteger16BE((short) number));
    return record;
  }

  // #end
  private static boolean booleanSample() {
    return true;
  }

  private static byte byteSample() {
    return 0x41;
  }

  private static short shortSample() {
    return 0x20ac;
  }

  private static int intSample() {
    return 0x8182_8384;
  }

  private static long longSample() {
    return 0x7182_8384_8586_8788L;
  }

  private static float floatSample() {
    return -1.5e-3f;
  }

  private static double doubleSample() {
    return 6.02214076e23;
  }

  private static String stringSample() {
    return "plain text";
  }
}
