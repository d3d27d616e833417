// Between HLA 1.3's types and the bytes that cross to the native library.
// #editions 1998

package partita.rti;

import hla.rti.*;
import java.net.URL;
import partita.jni.*;

/** Writes a service's arguments. What is null or foreign becomes something that the core refuses. */
final class Arguments extends Primitives {
  private Arguments() {}

  static void put(Request request, AttributeHandleSet attributes) throws Failure {
    if (attributes == null) {
      request.putInt(ONE);
      request.putInt(0);
    } else {
      put(request, attributes.size(), attributes.handles());
    }
  }

  /** Federates pass null for a synchronization point that concerns everyone. */
  static void put(Request request, FederateHandleSet federates) throws Failure {
    if (federates == null) {
      request.putInt(EMPTY);
    } else {
      put(request, federates.size(), federates.handles());
    }
  }

  private static void put(Request request, int count, HandleIterator handles) throws Failure {
    request.putInt(count);
    for (int index = 0; index < count; index++) {
      request.putInt(index == 0 ? handles.first() : handles.next());
    }
  }

  // #each supplies
  static void put(Request request, Supplied$Kind$s values) throws Failure, ArrayIndexOutOfBounds {
    int mark = request.beginSection();
    for (int index = 0; values != null && index < values.size(); index++) {
      request.putValue(values.getHandle(index), values.getValueReference(index));
    }
    request.endSection(mark);
  }

  // #end
  static void put(Request request, Pairs pairs) throws Failure {
    request.putInt(pairs.regions.length);
    for (int index = 0; index < pairs.regions.length; index++) {
      request.putInt(ONE);
      request.putInt(pairs.attributes[index]);
      request.putInt(ONE);
      request.putLong(pairs.regions[index]);
    }
  }

  static void put(Request request, long[] bounds) throws Failure, InvalidExtents {
    request.putInt(bounds.length / 2);
    for (long bound : bounds) {
      if (bound < 0) {
        throw new InvalidExtents("the bound " + bound + " is negative");
      }
      request.putLong(bound);
    }
  }

  static void put(Request request, EventRetractionHandle handle) throws Failure {
    request.putLong(handle instanceof Retraction ? ((Retraction) handle).number : 0);
  }

  // #each timeValues
  static void put(Request request, $Base$ value) throws Failure, RTIexception {
    request.putInt(CUSTOM_TIME);
    request.putBytes(OwnTime.encode(value));
  }

  // #end
  static void put(Request request, URL module) throws Failure {
    Modules.put(request, module, "CouldNotOpenFED");
  }

  /** An ordering handle is one more than the core's ordinal. */
  static int ordinal(int order, String parameter) throws InvalidOrderingHandle {
    if (order != 1 && order != 2) {
      throw new InvalidOrderingHandle("no ordering has the handle " + order);
    }
    return order - 1;
  }

  static int ordinalOfResignAction(int action) throws InvalidResignAction {
    switch (action) {
      case ResignAction.RELEASE_ATTRIBUTES:
        return 0;
      case ResignAction.DELETE_OBJECTS:
        return 1;
      case ResignAction.DELETE_OBJECTS_AND_RELEASE_ATTRIBUTES:
        return 3;
      case ResignAction.NO_ACTION:
        return 5;
      default:
        throw new InvalidResignAction("no resign action has the number " + action);
    }
  }
}

/** Reads results and the arguments of callbacks. */
final class Results {
  private final Connection connection;

  Results(Connection connection) {
    this.connection = connection;
  }

  boolean readBoolean(Reader in) {
    return in.getBoolean();
  }

  int readInt(Reader in) {
    return in.getInt();
  }

  int readFederateHandle(Reader in) {
    return in.getInt();
  }

  int readOrder(Reader in) {
    return in.getInt() + 1;
  }

  byte[] readByteArray(Reader in) {
    return in.getBytes();
  }

  String readString(Reader in) {
    return in.getString();
  }

  AttributeHandleSet readAttributeHandleSet(Reader in) {
    AttributeSet attributes = new AttributeSet();
    for (int count = in.getInt(); count > 0; count--) {
      attributes.add(in.getInt());
    }
    return attributes;
  }

  Region readRegion(Reader in) throws RTIexception {
    return ((Session) connection).newRegion(in.getLong());
  }

  /** Null for the default region. */
  Region readSentRegion(Reader in) {
    int count = in.getBoolean() ? in.getInt() : 0;
    for (int handle = 0; handle < count; handle++) {
      in.getLong();
    }
    return count == 0 ? null : new Extents(count, in);
  }

  EventRetractionHandle readEventRetractionHandle(Reader in) {
    return new Retraction(in.getLong());
  }

  EventRetractionHandle readOptionalRetraction(Reader in) {
    return new Retraction(in.getBoolean() ? in.getLong() : 0);
  }

  // #each timeValues
  $Base$ read$Base$(Reader in) throws RTIexception {
    return connection.time.read$Kind$(in);
  }

  // #end
  LogicalTime readTimeOrFinal(Reader in) throws RTIexception {
    return in.getBoolean() ? readLogicalTime(in) : connection.time.makeFinal();
  }
}
