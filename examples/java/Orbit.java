import hla.rti1516e.*;
import hla.rti1516e.encoding.DecoderException;
import hla.rti1516e.encoding.HLAfloat64BE;
import hla.rti1516e.exceptions.*;
import hla.rti1516e.time.HLAfloat64TimeFactory;
import java.io.File;
import java.net.URL;

/**
 * A satellite reports its angle in timestamp order, and a ground station follows it in step. They are two
 * federates on the standard API, which share a thread only to keep the example short.
 */
@SuppressWarnings("rawtypes")
public final class Orbit extends NullFederateAmbassador {
  private static final String FEDERATION = "Orbit-" + System.nanoTime();
  private static final double STEP_SECONDS = 30;
  private static final double PERIOD_SECONDS = 5400;

  private final RTIambassador rti;
  private final HLAfloat64BE degrees;
  private final HLAfloat64TimeFactory clock;
  private final ObjectClassHandle satelliteClass;
  private final AttributeHandle angle;
  private final AttributeHandleSet attributes;
  private boolean isAnswered;

  private Orbit(String name, URL fom) throws RTIexception {
    RtiFactory factory = RtiFactoryFactory.getRtiFactory();
    degrees = factory.getEncoderFactory().createHLAfloat64BE();
    rti = factory.getRtiAmbassador();
    rti.connect(this, CallbackModel.HLA_EVOKED);
    try {
      rti.createFederationExecution(FEDERATION, fom);
    } catch (FederationExecutionAlreadyExists expected) {
      // The other federate came first.
    }
    rti.joinFederationExecution(name, name, FEDERATION);
    clock = (HLAfloat64TimeFactory) rti.getTimeFactory();
    satelliteClass = rti.getObjectClassHandle("Satellite");
    angle = rti.getAttributeHandle(satelliteClass, "Angle");
    attributes = rti.getAttributeHandleSetFactory().create();
    attributes.add(angle);
  }

  public static void main(String[] arguments) throws Exception {
    URL fom = new File(arguments.length > 0 ? arguments[0] : "Orbit.xml").toURI().toURL();
    Orbit satellite = new Orbit("satellite", fom);
    satellite.rti.publishObjectClassAttributes(satellite.satelliteClass, satellite.attributes);
    satellite.rti.enableTimeRegulation(satellite.clock.makeInterval(1));
    satellite.awaitAnswer();

    Orbit station = new Orbit("station", fom);
    station.rti.subscribeObjectClassAttributes(station.satelliteClass, station.attributes);
    station.rti.enableTimeConstrained();
    station.awaitAnswer();

    ObjectInstanceHandle object = satellite.rti.registerObjectInstance(satellite.satelliteClass);
    for (double time = STEP_SECONDS; time <= 3 * STEP_SECONDS; time += STEP_SECONDS) {
      satellite.report(object, time);
      satellite.advanceTo(time);
      station.advanceTo(time);
    }

    satellite.rti.resignFederationExecution(ResignAction.DELETE_OBJECTS);
    station.rti.resignFederationExecution(ResignAction.NO_ACTION);
    station.rti.destroyFederationExecution(FEDERATION);
    satellite.rti.disconnect();
    station.rti.disconnect();
  }

  private void report(ObjectInstanceHandle object, double time) throws RTIexception {
    degrees.setValue(360 * time / PERIOD_SECONDS);
    AttributeHandleValueMap values = rti.getAttributeHandleValueMapFactory().create(1);
    values.put(angle, degrees.toByteArray());
    rti.updateAttributeValues(object, values, new byte[0], clock.makeTime(time));
  }

  private void advanceTo(double time) throws RTIexception {
    rti.timeAdvanceRequest(clock.makeTime(time));
    awaitAnswer();
  }

  private void awaitAnswer() throws RTIexception {
    while (!isAnswered) {
      rti.evokeCallback(1);
    }
    isAnswered = false;
  }

  @Override
  public void reflectAttributeValues(ObjectInstanceHandle object, AttributeHandleValueMap values, byte[] tag,
      OrderType sent, TransportationTypeHandle transportation, LogicalTime time, OrderType received,
      MessageRetractionHandle retraction, SupplementalReflectInfo info) throws FederateInternalError {
    try {
      degrees.decode(values.get(angle));
    } catch (DecoderException cause) {
      throw new FederateInternalError("the angle is malformed", cause);
    }
    System.out.println("at " + time + " s the station sees Satellite at " + degrees.getValue() + " degrees");
  }

  @Override
  public void timeRegulationEnabled(LogicalTime time) {
    isAnswered = true;
  }

  @Override
  public void timeConstrainedEnabled(LogicalTime time) {
    isAnswered = true;
  }

  @Override
  public void timeAdvanceGrant(LogicalTime time) {
    isAnswered = true;
  }
}
