// The Java driver's conversation with the runner. It uses the standard API alone, and on purpose none of the
// binding's tables of services, so that a mistake in those shows.
// #editions 2010 2025

package partita.conformance.$edition$;

import static java.nio.charset.StandardCharsets.UTF_8;
import static partita.conformance.Json.*;

import hla.$edition$.*;
import hla.$edition$.encoding.*;
import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.Socket;
import java.util.*;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;

/** The API has no way to make a request. */
final class Unsupported extends Exception {
  private static final long serialVersionUID = 1;

  Unsupported(String reason) {
    super(reason);
  }
}

/** Serves one federate. */
public final class Driver {
  private static final Object NOTHING = variant("Returned", "None");

  private final OutputStream output;
  private final RtiFactory factory = RtiFactoryFactory.getRtiFactory();
  private final RTIambassador rti = factory.getRtiAmbassador();
  private final Values values = new Values(rti);
  private final AtomicReference<Object> within = new AtomicReference<>();

  private Driver(OutputStream output) throws Exception {
    this.output = output;
  }

  public static void main(String[] arguments) throws IOException {
    BufferedReader ports = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line; (line = ports.readLine()) != null;) {
      int port = Integer.parseInt(line);
      Thread thread = new Thread(() -> serve(port));
      thread.setDaemon(true);
      thread.start();
    }
  }

  private static void serve(int port) {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.setTcpNoDelay(true);
      Driver driver = new Driver(socket.getOutputStream());
      BufferedReader requests = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
      for (String line; (line = requests.readLine()) != null;) {
        driver.send("Done", driver.outcome(parse(line), false));
      }
      driver.leave();
    } catch (Exception failure) {
      failure.printStackTrace();
    }
  }

  /** Java cannot destroy an ambassador, so this does what destroying one would. */
  private void leave() throws Exception {
    Object directive =
        outcome(variant("Call", variant("GetAutomaticResignDirective", new HashMap<>())), false);
    if (name(directive).equals("Returned")) {
      for (Object action : record(content(content(directive)), "CancelThenDeleteThenDivest")) {
        outcome(variant("Call", variant("ResignFederationExecution", variant("action", action))), false);
      }
    }
    outcome(variant("Disconnect", new HashMap<>()), false);
  }

  private synchronized void send(String event, Object content) throws IOException {
    output.write((write(variant(event, content)) + "\n").getBytes(UTF_8));
  }

  private Object outcome(Object request, boolean isOutOfRange) throws Exception {
    try {
      try {
        return perform(name(request), content(request), isOutOfRange);
      } catch (InvocationTargetException wrapper) {
        throw(Exception) wrapper.getCause();
      }
    } catch (Unsupported unsupported) {
      return variant("Unsupported", unsupported.getMessage());
    } catch (hla.$edition$.exceptions.RTIexception | DecoderException | EncoderException raised) {
      return variant(
          "Raised", record(raised.getClass().getSimpleName(), String.valueOf(raised.getMessage())));
    }
  }

  /** Java's only enumerator that is out of range is null. */
  private Object perform(String request, Object fields, boolean isOutOfRange) throws Exception {
    switch (request) {
      case "Connect":
        boolean isImmediate = (Boolean) field(fields, "immediate");
        CallbackModel model = isImmediate ? CallbackModel.HLA_IMMEDIATE : CallbackModel.HLA_EVOKED;
        if (isOutOfRange) {
          throw new Unsupported("Java's types admit no invalid callback model");
        }
        connect(model, (String) field(fields, "settings"));
        return NOTHING;
      case "Disconnect":
      case "EnableCallbacks":
      case "DisableCallbacks":
      case "EvokeCallback":
      case "EvokeMultipleCallbacks":
        return variant("Returned", new Invocation(request, fields).perform(rti, values, false));
      case "Call":
        return variant(
            "Returned", new Invocation(name(fields), content(fields)).perform(rti, values, isOutOfRange));
      case "EncodeHandle":
        return variant(
            "Bytes", values.encode((String) field(fields, "kind"), (Long) field(fields, "handle")));
      case "DecodeHandle":
        Object handle = values.decode((String) field(fields, "kind"), bytes(field(fields, "bytes")));
        return variant("Returned", variant("Number", values.toJson(handle)));
      case "OutOfRange":
        return outcome(fields, true);
      case "Repeat":
        Object last = NOTHING;
        for (long left = (Long) field(fields, "count"); left > 0 && name(last).equals("Returned"); left--) {
          last = outcome(field(fields, "request"), false);
        }
        return last;
      case "OnAnotherThread":
        FutureTask<Object> task = new FutureTask<>(() -> outcome(fields, false));
        new Thread(task).start();
        return task.get();
      case "Within":
        within.set(fields);
        return NOTHING;
      case "Encode":
        DataElement element = element(factory.getEncoderFactory(), field(fields, "element"));
        if (field(fields, "decoding") != null) {
          element.decode(bytes(field(fields, "decoding")));
        }
        return variant("Bytes", element.toByteArray());
      default:
        throw new Unsupported(request + " has no meaning in a JVM");
    }
  }

  private void connect(CallbackModel model, String settings) throws Exception {
    Class<?>[] interfaces = {FederateAmbassador.class};
    Object federate =
        Proxy.newProxyInstance(interfaces[0].getClassLoader(), interfaces, (proxy, method, given) -> {
          invoked(Callbacks.describe(method, given == null ? new Object[0] : given, rti, values));
          return null;
        });
    // #if 2010
    rti.connect((FederateAmbassador) federate, model, settings);
    // #else
    rti.connect((FederateAmbassador) federate, model,
        RtiConfiguration.createConfiguration().withRtiAddress(settings));
    // #end
  }

  private void invoked(Object callback) throws Exception {
    Object plan = within.get();
    boolean isPlanned =
        plan != null && field(plan, "callback").equals(name(callback)) && within.compareAndSet(plan, null);
    send("Callback", callback);
    if (isPlanned) {
      List<Object> outcomes = new ArrayList<>();
      for (Object request : (List<?>) field(plan, "requests")) {
        outcomes.add(outcome(request, false));
      }
      send("Nested", outcomes);
    }
  }

  private static DataElement element(EncoderFactory encoders, Object description) {
    Object content = content(description);
    switch (name(description)) {
      case "Octet":
        return encoders.createHLAoctet(((Number) content).byteValue());
      case "Integer32Be":
        return encoders.createHLAinteger32BE(((Number) content).intValue());
      case "Float64Be":
        return encoders.createHLAfloat64BE(((Number) content).doubleValue());
      case "UnicodeString":
        return encoders.createHLAunicodeString((String) content);
      default:
        List<?> parts = (List<?>) content;
        DataElement[] members =
            parts.stream().map(part -> element(encoders, part)).toArray(DataElement[] ::new);
        if (name(description).equals("FixedArray")) {
          return encoders.createHLAfixedArray(members);
        } else if (name(description).equals("VariableArray")) {
          return encoders.createHLAvariableArray(index -> element(encoders, parts.get(0)), members);
        }
        HLAfixedRecord record = encoders.createHLAfixedRecord();
        Arrays.stream(members).forEach(record::add);
        return record;
    }
  }
}
