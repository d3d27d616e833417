// Turns the core's callbacks into calls of the federate ambassador.

package partita.$edition$;

import hla.$edition$.*;
import hla.$edition$.exceptions.RTIexception;
import hla.$edition$.time.*;
import java.lang.reflect.Method;
import java.util.Arrays;
import partita.jni.Reader;
import partita.jni.Receiver;

/** How a reflection, an interaction or a removal was sent and received. What is absent is null. */
@SuppressWarnings("rawtypes")
public final class Receipt
    // #if 2010
    implements FederateAmbassador.SupplementalReflectInfo, FederateAmbassador.SupplementalReceiveInfo,
               FederateAmbassador.SupplementalRemoveInfo
// #end
{
  final FederateHandle producer;
  final TransportationTypeHandle transportation;
  final OrderType sent;
  final OrderType received;
  final $Time$ time;
  final MessageRetractionHandle retraction;
  final RegionHandleSet regions;

  Receipt(Results results, Reader in) throws RTIexception {
    producer = in.getBoolean() ? results.readFederateHandle(in) : null;
    transportation = results.readTransportationTypeHandle(in);
    sent = results.readOrderType(in);
    received = results.readOrderType(in);
    time = in.getBoolean() ? results.readLogicalTime(in) : null;
    retraction = in.getBoolean() ? results.readMessageRetractionHandle(in) : null;
    regions = in.getBoolean() ? results.readRegionHandleSet(in) : null;
  }
  // #if 2010

  @Override
  public boolean hasProducingFederate() {
    return producer != null;
  }

  @Override
  public FederateHandle getProducingFederate() {
    return producer;
  }

  @Override
  public boolean hasSentRegions() {
    return regions != null;
  }

  @Override
  public RegionHandleSet getSentRegions() {
    return regions;
  }
  // #end
}

/**
 * RTIs differ in which overload they call, and federates override those that theirs did. So where a
 * federate has left the fullest overload to {@link NullFederateAmbassador}, it gets the one that has an
 * argument less.
 */
final class Dispatcher extends Receiver {
  private final Results results;
  private final FederateAmbassador federate;
  private final boolean takesUpdateRate;
  // #if 2010
  private final boolean takesProducer;
  // #each messages
  private final boolean $method$TakesRetraction;
  // #end
  // #end

  Dispatcher(Session session, FederateAmbassador federate, boolean isImmediate) {
    super(session.peer, isImmediate);
    results = session.results;
    this.federate = federate;
    takesUpdateRate = overrides("turnUpdatesOnForObjectInstance", String.class);
    // #if 2010
    takesProducer = overrides("discoverObjectInstance", FederateHandle.class);
    // #each messages
    $method$TakesRetraction = overrides("$method$", MessageRetractionHandle.class);
    // #end
    // #end
  }

  @Override
  protected void dispatch(String callback, Reader in) throws RTIexception {
    switch (callback) {
      case "ReflectAttributeValues":
        reflectAttributeValues(in);
        break;
      case "ReceiveInteraction":
        receiveInteraction(in);
        break;
      case "TimeAdvanceGrant":
        federate.timeAdvanceGrant(results.readLogicalTime(in));
        break;
      default:
        dispatchOther(callback, in);
    }
  }

  /** Kept apart so that the frequent callbacks' method is small enough to be inlined. */
  private void dispatchOther(String callback, Reader in) throws RTIexception {
    switch (callback) {
      // #each callbacks
      // #if Callback
      case "$Callback$":
        federate.$name$($Reads$);
        break;
      // #end
      // #end
      case "InitiateFederateSave":
        initiateFederateSave(in.getString(), in);
        break;
      case "DiscoverObjectInstance":
        discoverObjectInstance(results.readObjectInstanceHandle(in), results.readObjectClassHandle(in), in);
        break;
      case "RemoveObjectInstance":
        removeObjectInstance(in);
        break;
      case "TurnUpdatesOnForObjectInstance":
        turnUpdatesOn(results.readObjectInstanceHandle(in), results.readAttributeHandleSet(in), in);
        break;
      // #if 2010
      case "InformAttributeOwnership":
        federate.informAttributeOwnership(
            results.readObjectInstanceHandle(in), onlyAttribute(in), results.readFederateHandle(in));
        break;
      case "AttributeIsNotOwned":
        federate.attributeIsNotOwned(results.readObjectInstanceHandle(in), onlyAttribute(in));
        break;
      case "AttributeIsOwnedByRti":
        federate.attributeIsOwnedByRTI(results.readObjectInstanceHandle(in), onlyAttribute(in));
        break;
      // #else
      case "ReceiveDirectedInteraction":
        receiveDirectedInteraction(in);
        break;
      // #end
      default:
        throw new IllegalStateException("IEEE 1516.1-$Year$ has no such callback");
    }
  }

  private void initiateFederateSave(String label, Reader in) throws RTIexception {
    if (in.getBoolean()) {
      federate.initiateFederateSave(label, results.readLogicalTime(in));
    } else {
      federate.initiateFederateSave(label);
    }
  }

  private void discoverObjectInstance(ObjectInstanceHandle object, ObjectClassHandle objectClass, Reader in)
      throws RTIexception {
    String name = in.getString();
    FederateHandle producer = in.getBoolean() ? results.readFederateHandle(in) : null;
    // #if 2010
    if (producer == null || !takesProducer) {
      federate.discoverObjectInstance(object, objectClass, name);
      return;
    }
    // #end
    federate.discoverObjectInstance(object, objectClass, name, producer);
  }

  private void turnUpdatesOn(ObjectInstanceHandle object, AttributeHandleSet attributes, Reader in)
      throws RTIexception {
    if (in.getBoolean() && takesUpdateRate) {
      federate.turnUpdatesOnForObjectInstance(object, attributes, in.getString());
    } else {
      federate.turnUpdatesOnForObjectInstance(object, attributes);
    }
  }

  // #each messages
  // #if Values
  private void $method$(Reader in) throws RTIexception {
    $Subject$Handle subject = results.read$Subject$Handle(in);
    $Values$HandleValueMap values = results.read$Values$HandleValueMap(in);
    byte[] tag = in.getBytes();
    Receipt how = new Receipt(results, in);
    // #if 2010
    if (how.time == null) {
      federate.$method$(subject, values, tag, how.sent, how.transportation, how);
    } else if (how.retraction == null || !$method$TakesRetraction) {
      federate.$method$(subject, values, tag, how.sent, how.transportation, how.time, how.received, how);
    } else {
      federate.$method$(
          subject, values, tag, how.sent, how.transportation, how.time, how.received, how.retraction, how);
    }
    // #else
    if (how.time == null) {
      federate.$method$(subject, values, tag, how.transportation, how.producer, how.regions);
    } else {
      federate.$method$(subject, values, tag, how.transportation, how.producer, how.regions, how.time,
          how.sent, how.received, how.retraction);
    }
    // #end
  }

  // #end
  // #end
  private void removeObjectInstance(Reader in) throws RTIexception {
    ObjectInstanceHandle object = results.readObjectInstanceHandle(in);
    byte[] tag = in.getBytes();
    Receipt how = new Receipt(results, in);
    // #if 2010
    if (how.time == null) {
      federate.removeObjectInstance(object, tag, how.sent, how);
    } else if (how.retraction == null || !removeObjectInstanceTakesRetraction) {
      federate.removeObjectInstance(object, tag, how.sent, how.time, how.received, how);
    } else {
      federate.removeObjectInstance(object, tag, how.sent, how.time, how.received, how.retraction, how);
    }
    // #else
    if (how.time == null) {
      federate.removeObjectInstance(object, tag, how.producer);
    } else {
      federate.removeObjectInstance(
          object, tag, how.producer, how.time, how.sent, how.received, how.retraction);
    }
    // #end
  }

  // #if 2010
  private AttributeHandle onlyAttribute(Reader in) {
    return results.readAttributeHandleSet(in).iterator().next();
  }
  // #else
  private void receiveDirectedInteraction(Reader in) throws RTIexception {
    InteractionClassHandle interaction = results.readInteractionClassHandle(in);
    ObjectInstanceHandle object = results.readObjectInstanceHandle(in);
    ParameterHandleValueMap values = results.readParameterHandleValueMap(in);
    byte[] tag = in.getBytes();
    Receipt how = new Receipt(results, in);
    if (how.time == null) {
      federate.receiveDirectedInteraction(interaction, object, values, tag, how.transportation, how.producer);
    } else {
      federate.receiveDirectedInteraction(interaction, object, values, tag, how.transportation, how.producer,
          how.time, how.sent, how.received, how.retraction);
    }
  }
  // #end

  /** Whether the federate has its own body for the overload that has a parameter of this type. */
  private boolean overrides(String name, Class<?> parameter) {
    try {
      for (Method method : federate.getClass().getMethods()) {
        if (method.getDeclaringClass() == NullFederateAmbassador.class && method.getName().equals(name)
            && Arrays.asList(method.getParameterTypes()).contains(parameter)) {
          return false;
        }
      }
    } catch (NoClassDefFoundError unresolved) {
      // Some other method of the federate names a class that is absent, which reflection cannot get past.
    }
    return true;
  }
}
