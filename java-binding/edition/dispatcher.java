// Turns the core's callbacks into calls of the federate ambassador.
// #editions 2000 2010 2025

package partita.$edition$;

import $Encoding$.*;
import $Exceptions$.RTIexception;
import $Times$.*;
import hla.$edition$.*;
import java.util.List;
import partita.jni.Overloads;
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
  final $Transport$ transportation;
  final OrderType sent;
  final OrderType received;
  final $Time$ time;
  final MessageRetractionHandle retraction;
  final RegionHandleSet regions;

  Receipt(Results results, Reader in) throws RTIexception {
    producer = in.getBoolean() ? results.readFederateHandle(in) : null;
    transportation = results.read$Transport$(in);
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
 * Where a federate has left the fullest overload to {@link NullFederateAmbassador}, it gets a shorter one.
 */
final class Dispatcher implements Receiver.Target {
  // #if 2000
  /** What an overload has, besides what all have. */
  private static final int REGIONS = 1;
  private static final int RETRACTION = 2;
  private static final int TIME = 4;

  // #end
  private final Results results;
  private final FederateAmbassador federate;
  // #if 2000
  // #each messages
  private final int[] $method$Forms;
  // #end
  // #else
  private final boolean takesUpdateRate;
  // #end
  // #if 2010
  private final boolean takesProducer;
  // #each messages
  private final boolean $method$TakesRetraction;
  // #end
  // #end

  Dispatcher(Results results, FederateAmbassador federate) {
    this.results = results;
    this.federate = federate;
    // #if 2000
    // #each messages
    $method$Forms = forms("$method$");
    // #end
    // #else
    takesUpdateRate = overrides("turnUpdatesOnForObjectInstance", String.class);
    // #end
    // #if 2010
    takesProducer = overrides("discoverObjectInstance", FederateHandle.class);
    // #each messages
    $method$TakesRetraction = overrides("$method$", MessageRetractionHandle.class);
    // #end
    // #end
  }

  @Override
  public void dispatch(String callback, Reader in) throws RTIexception {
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
      // #if 2000
      case "InitiateFederateRestore":
        String label = in.getString();
        in.getString();
        federate.initiateFederateRestore(label, results.readFederateHandle(in));
        break;
      // #end
      // #if 2000 2010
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
        throw new IllegalStateException("$Version$ has no such callback");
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
    // #if 2000
    federate.discoverObjectInstance(object, objectClass, name);
    // #else
    FederateHandle producer = in.getBoolean() ? results.readFederateHandle(in) : null;
    // #if 2010
    if (producer == null || !takesProducer) {
      federate.discoverObjectInstance(object, objectClass, name);
      return;
    }
    // #end
    federate.discoverObjectInstance(object, objectClass, name, producer);
    // #end
  }

  private void turnUpdatesOn(ObjectInstanceHandle object, AttributeHandleSet attributes, Reader in)
      throws RTIexception {
    // #if 2010 2025
    if (in.getBoolean() && takesUpdateRate) {
      federate.turnUpdatesOnForObjectInstance(object, attributes, in.getString());
      return;
    }
    // #end
    federate.turnUpdatesOnForObjectInstance(object, attributes);
  }

  // #each messages
  // #if Values
  private void $method$(Reader in) throws RTIexception {
    $Subject$Handle subject = results.read$Subject$Handle(in);
    $Values$HandleValueMap values = results.read$Values$HandleValueMap(in);
    byte[] tag = in.getBytes();
    Receipt how = new Receipt(results, in);
    // #if 2000
    switch ($method$Forms[formOf(how)]) {
      // #each receipts
      case $Form$:
        federate.$method$(subject, values, tag, how.sent, how.transportation$Fields$);
        break;
      // #end
      default:
        throw new IllegalStateException("a retraction handle came without a time");
    }
    // #end
    // #if 2010
    if (how.time == null) {
      federate.$method$(subject, values, tag, how.sent, how.transportation, how);
    } else if (how.retraction == null || !$method$TakesRetraction) {
      federate.$method$(subject, values, tag, how.sent, how.transportation, how.time, how.received, how);
    } else {
      federate.$method$(
          subject, values, tag, how.sent, how.transportation, how.time, how.received, how.retraction, how);
    }
    // #end
    // #if 2025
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
    // #if 2000
    switch (removeObjectInstanceForms[formOf(how) & ~REGIONS]) {
      // #each receipts
      // #if Removal
      case $Form$:
        federate.removeObjectInstance(object, tag, how.sent$Fields$);
        break;
      // #end
      // #end
      default:
        throw new IllegalStateException("a retraction handle came without a time");
    }
    // #end
    // #if 2010
    if (how.time == null) {
      federate.removeObjectInstance(object, tag, how.sent, how);
    } else if (how.retraction == null || !removeObjectInstanceTakesRetraction) {
      federate.removeObjectInstance(object, tag, how.sent, how.time, how.received, how);
    } else {
      federate.removeObjectInstance(object, tag, how.sent, how.time, how.received, how.retraction, how);
    }
    // #end
    // #if 2025
    if (how.time == null) {
      federate.removeObjectInstance(object, tag, how.producer);
    } else {
      federate.removeObjectInstance(
          object, tag, how.producer, how.time, how.sent, how.received, how.retraction);
    }
    // #end
  }

  // #if 2000 2010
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

  // #if 2000
  private static int formOf(Receipt how) {
    return (how.time == null ? 0 : TIME) | (how.retraction == null ? 0 : RETRACTION)
        | (how.regions == null ? 0 : REGIONS);
  }

  private static int formOf(List<Class<?>> parameters) {
    return (parameters.contains(LogicalTime.class) ? TIME : 0)
        | (parameters.contains(MessageRetractionHandle.class) ? RETRACTION : 0)
        | (parameters.contains(RegionHandleSet.class) ? REGIONS : 0);
  }

  /** For each form of a message, the fullest overload that the federate overrides and that keeps the time. */
  private int[] forms(String name) {
    int[] forms = new int[2 * TIME];
    for (int form = 0; form < forms.length; form++) {
      for (int dropped : new int[] {0, REGIONS, RETRACTION, REGIONS | RETRACTION}) {
        int shorter = form & ~dropped;
        forms[form] = shorter;
        if (Overloads.isOverridden(
                federate, NullFederateAmbassador.class, name, it -> formOf(it) == shorter)) {
          break;
        }
      }
    }
    return forms;
  }
  // #else
  /** Whether the federate has its own body for the overload that has a parameter of this type. */
  private boolean overrides(String name, Class<?> parameter) {
    return Overloads.isOverridden(federate, NullFederateAmbassador.class, name, it -> it.contains(parameter));
  }
  // #end
}
