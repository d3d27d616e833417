import hla.rti1516e.*;
import hla.rti1516e.exceptions.*;
import hla.rti1516e.time.HLAfloat64TimeFactory;
import java.io.File;
import java.net.URL;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;

/**
 * Three of fedbench's workloads on the standard Java API, so that one class runs on any RTI. Every message is
 * checked for its number.
 *
 * <p>Usage: {@code FedBench FOM processes|threads [ping] [update_1x64] [tar2]}
 */
@SuppressWarnings("rawtypes")
public final class FedBench extends NullFederateAmbassador {
  private static final int SIZE = 64;
  /** The JIT compiler needs the rounds before the last. */
  private static final int ROUNDS = 3;
  private static final long ROUND_NANOSECONDS = 1_500_000_000L;
  /** How far the sender may be ahead, and how often the receiver says where it is. */
  private static final int WINDOW = 50_000;
  private static final int REPORT_STEP = 8192;
  private static final long STOP = -1;
  private static final byte[] TAG = {};

  private final RTIambassador rti = RtiFactoryFactory.getRtiFactory().getRtiAmbassador();
  private final String federation;
  private final boolean leads;
  private ObjectClassHandle thing;
  private AttributeHandle attribute;
  private InteractionClassHandle event;
  private ParameterHandle parameter;
  private AttributeHandleValueMapFactory attributeMaps;
  private ParameterHandleValueMapFactory parameterMaps;
  private long lastEvent;
  private long reflections;
  private long answers;

  private FedBench(String federation, boolean leads) throws RTIexception {
    this.federation = federation;
    this.leads = leads;
  }

  public static void main(String[] arguments) throws Exception {
    if (arguments[0].equals("follow")) {
      new FedBench(arguments[1], false).join(null, arguments[2]).run(arguments[2]);
      return;
    }
    for (String workload : Arrays.asList(arguments).subList(2, arguments.length)) {
      String federation = "fedbench" + System.nanoTime();
      FedBench leader = new FedBench(federation, true).join(new File(arguments[0]).toURI().toURL(), workload);
      FutureTask<Object> follower = new FutureTask<>(() -> {
        if (arguments[1].equals("threads")) {
          new FedBench(federation, false).join(null, workload).run(workload);
          return null;
        }
        String java = System.getProperty("java.home") + "/bin/java";
        String path = System.getProperty("java.class.path");
        return new ProcessBuilder(java, "-cp", path, "FedBench", "follow", federation, workload)
            .inheritIO()
            .start()
            .waitFor();
      });
      new Thread(follower).start();
      leader.run(workload);
      follower.get();
    }
  }

  private FedBench join(URL fom, String workload) throws RTIexception {
    rti.connect(this, CallbackModel.HLA_EVOKED);
    if (leads) {
      rti.createFederationExecution(federation, new URL[] {fom}, HLAfloat64TimeFactory.NAME);
    }
    rti.joinFederationExecution(leads ? "leader" : "follower", "fedbench", federation);
    thing = rti.getObjectClassHandle("HLAobjectRoot.Thing");
    attribute = rti.getAttributeHandle(thing, "A0");
    event = rti.getInteractionClassHandle("HLAinteractionRoot.Event");
    parameter = rti.getParameterHandle(event, "Data");
    attributeMaps = rti.getAttributeHandleValueMapFactory();
    parameterMaps = rti.getParameterHandleValueMapFactory();
    AttributeHandleSet attributes = rti.getAttributeHandleSetFactory().create();
    attributes.add(attribute);
    rti.publishObjectClassAttributes(thing, attributes);
    rti.subscribeObjectClassAttributes(thing, attributes);
    rti.publishInteractionClass(event);
    rti.subscribeInteractionClass(event);
    // The follower starts after this, and so cannot run ahead of the leader.
    if (workload.equals("tar2")) {
      enableTime();
    }
    return this;
  }

  private void run(String workload) throws RTIexception {
    if (leads) {
      await(() -> lastEvent == 1);
    } else {
      interact(1);
    }
    lastEvent = 0;
    switch (workload) {
      case "ping":
        ping();
        break;
      case "update_1x64":
        update();
        break;
      case "tar2":
        step();
        break;
      default:
        throw new IllegalArgumentException("there is no workload " + workload);
    }
    if (leads) {
      interact(STOP);
    }
    rti.resignFederationExecution(ResignAction.DELETE_OBJECTS_THEN_DIVEST);
    rti.disconnect();
  }

  private void ping() throws RTIexception {
    long sent = 0;
    while (!leads && lastEvent != STOP) {
      rti.evokeCallback(0.1);
      if (lastEvent == sent + 1) {
        interact(++sent);
      }
    }
    long[] trips = new long[1 << 22];
    for (int round = 1; leads && round <= ROUNDS; round++) {
      int count = 0;
      for (long start = System.nanoTime(), now = start;
           now - start < ROUND_NANOSECONDS && count < trips.length;) {
        long number = ++sent;
        interact(number);
        await(() -> lastEvent == number);
        trips[count++] = -now + (now = System.nanoTime());
      }
      Arrays.sort(trips, 0, count);
      report(round, "ping.median", trips[count / 2] / 1e3, "us");
    }
  }

  private void update() throws RTIexception {
    for (long reported = 0; !leads && lastEvent != STOP;) {
      rti.evokeMultipleCallbacks(0.001, 0.001);
      if (reflections / REPORT_STEP > reported / REPORT_STEP) {
        reported = reflections;
        interact(reported);
      }
    }
    ObjectInstanceHandle object = leads ? rti.registerObjectInstance(thing) : null;
    long sent = 0;
    for (int round = 1; leads && round <= ROUNDS; round++) {
      long first = sent;
      long start = System.nanoTime();
      while (System.nanoTime() - start < ROUND_NANOSECONDS) {
        long needed = sent + REPORT_STEP - WINDOW;
        await(() -> lastEvent >= needed);
        sent = updateOneStep(object, sent);
      }
      long all = sent;
      await(() -> lastEvent == all);
      report(round, "update_1x64.rate", (sent - first) * 1e9 / (System.nanoTime() - start), "updates/s");
    }
  }

  private long updateOneStep(ObjectInstanceHandle object, long sent) throws RTIexception {
    for (int count = 1; count <= REPORT_STEP; count++) {
      AttributeHandleValueMap values = attributeMaps.create(1);
      values.put(attribute, payload(sent + count));
      rti.updateAttributeValues(object, values, TAG);
    }
    return sent + REPORT_STEP;
  }

  private void enableTime() throws RTIexception {
    rti.enableAsynchronousDelivery();
    rti.enableTimeConstrained();
    await(() -> answers == 1);
    rti.enableTimeRegulation(((HLAfloat64TimeFactory) rti.getTimeFactory()).makeInterval(0.5));
    await(() -> answers == 2);
  }

  private void step() throws RTIexception {
    HLAfloat64TimeFactory clock = (HLAfloat64TimeFactory) rti.getTimeFactory();
    while (!leads && lastEvent != STOP) {
      advance(clock);
    }
    for (int round = 1; leads && round <= ROUNDS; round++) {
      long first = answers;
      long start = System.nanoTime();
      while (System.nanoTime() - start < ROUND_NANOSECONDS) {
        advance(clock);
      }
      report(round, "tar2.rate", (answers - first) * 1e9 / (System.nanoTime() - start), "steps/s");
    }
  }

  private void advance(HLAfloat64TimeFactory clock) throws RTIexception {
    long step = answers + 1;
    rti.timeAdvanceRequest(clock.makeTime(step));
    await(() -> answers == step || lastEvent == STOP);
  }

  private void interact(long number) throws RTIexception {
    ParameterHandleValueMap values = parameterMaps.create(1);
    values.put(parameter, payload(number));
    rti.sendInteraction(event, values, TAG);
  }

  private void await(BooleanSupplier condition) throws RTIexception {
    while (!condition.getAsBoolean()) {
      rti.evokeCallback(0.1);
    }
  }

  private static byte[] payload(long number) {
    return ByteBuffer.allocate(SIZE).putLong(number).array();
  }

  private static void report(int round, String figure, double value, String unit) {
    if (round == ROUNDS) {
      System.out.printf("%s\t%.2f\t%s%n", figure, value, unit);
    }
  }

  @Override
  public void receiveInteraction(InteractionClassHandle interaction, ParameterHandleValueMap values,
      byte[] tag, OrderType order, TransportationTypeHandle transportation, SupplementalReceiveInfo info) {
    lastEvent = ByteBuffer.wrap(values.get(parameter)).getLong();
  }

  @Override
  public void reflectAttributeValues(ObjectInstanceHandle object, AttributeHandleValueMap values, byte[] tag,
      OrderType order, TransportationTypeHandle transportation, SupplementalReflectInfo info) {
    if (ByteBuffer.wrap(values.get(attribute)).getLong() != ++reflections) {
      throw new AssertionError("update " + reflections + " is missing");
    }
  }

  @Override
  public void timeConstrainedEnabled(LogicalTime time) {
    answers++;
  }

  @Override
  public void timeRegulationEnabled(LogicalTime time) {
    answers++;
  }

  @Override
  public void timeAdvanceGrant(LogicalTime time) {
    answers++;
  }
}
