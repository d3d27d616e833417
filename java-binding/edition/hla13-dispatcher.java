// Turns the core's callbacks into calls of HLA 1.3's federate ambassador.
// #editions 1998

package partita.rti;

import hla.rti.*;
import partita.jni.Reader;
import partita.jni.Receiver;

/** A reflection, an interaction or a removal. Its time and its region may be null. */
public final class Message extends HandleValues implements ReflectedAttributes, ReceivedInteraction {
  final byte[] tag;
  final LogicalTime time;
  final EventRetractionHandle retraction;
  private final int transportation;
  private final int order;
  private final Region region;

  Message(int count, Results results, Reader in) throws RTIexception {
    super(count);
    for (; size < count; size++) {
      handles[size] = in.getInt();
      values[size] = in.getBytes();
    }
    tag = in.getBytes();
    // This edition is told neither the producer nor the order of sending.
    if (in.getBoolean()) {
      in.getInt();
    }
    transportation = in.getInt();
    in.getInt();
    order = results.readOrder(in);
    time = in.getBoolean() ? results.readLogicalTime(in) : null;
    retraction = results.readOptionalRetraction(in);
    region = results.readSentRegion(in);
  }

  @Override
  public int getAttributeHandle(int index) throws ArrayIndexOutOfBounds {
    return getHandle(index);
  }

  @Override
  public int getParameterHandle(int index) throws ArrayIndexOutOfBounds {
    return getHandle(index);
  }
  // #each carriages

  @Override
  public $Result$ $getter$() {
    return $field$;
  }

  @Override
  public $Result$ $getter$(int index) throws ArrayIndexOutOfBounds {
    checked(index);
    return $field$;
  }
  // #end
}

final class Dispatcher implements Receiver.Target {
  private final Results results;
  private final FederateAmbassador federate;

  Dispatcher(Results results, FederateAmbassador federate) {
    this.results = results;
    this.federate = federate;
  }

  @Override
  public void dispatch(String callback, Reader in) throws RTIexception {
    switch (callback) {
      case "ReflectAttributeValues":
        reflectAttributeValues(in.getInt(), new Message(in.getInt(), results, in));
        break;
      case "ReceiveInteraction":
        receiveInteraction(in.getInt(), new Message(in.getInt(), results, in));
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
      case "RequestFederationRestoreFailed":
        federate.requestFederationRestoreFailed(
            in.getString(), "no save of that label fits the joined federates");
        break;
      case "InitiateFederateRestore":
        String label = in.getString();
        in.getString();
        federate.initiateFederateRestore(label, in.getInt());
        break;
      case "RemoveObjectInstance":
        removeObjectInstance(in.getInt(), new Message(0, results, in));
        break;
      case "InformAttributeOwnership":
        federate.informAttributeOwnership(in.getInt(), onlyAttribute(in), in.getInt());
        break;
      case "AttributeIsNotOwned":
        federate.attributeIsNotOwned(in.getInt(), onlyAttribute(in));
        break;
      case "AttributeIsOwnedByRti":
        federate.attributeOwnedByRTI(in.getInt(), onlyAttribute(in));
        break;
      default:
        throw new IllegalStateException("$Version$ has no such callback");
    }
  }

  // #each messages
  // #if Values
  private void $method$(int subject, Message message) throws RTIexception {
    if (message.time == null) {
      federate.$method$(subject, message, message.tag);
    } else {
      federate.$method$(subject, message, message.tag, message.time, message.retraction);
    }
  }

  // #end
  // #end
  private void removeObjectInstance(int object, Message message) throws RTIexception {
    if (message.time == null) {
      federate.removeObjectInstance(object, message.tag);
    } else {
      federate.removeObjectInstance(object, message.tag, message.time, message.retraction);
    }
  }

  private int onlyAttribute(Reader in) {
    return results.readAttributeHandleSet(in).handles().first();
  }
}
