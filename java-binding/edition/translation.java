// Between the API's types and the bytes that cross to the native library.
// #editions 2000 2010 2025

package partita.$edition$;

import $Exceptions$.*;
import $Times$.*;
import hla.$edition$.*;
import java.net.URL;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import partita.jni.*;

/** Writes a service's arguments. What is null or foreign becomes something that the core refuses. */
@SuppressWarnings({"rawtypes", "unchecked"})
final class Arguments extends Primitives {
  private Arguments() {}

  // #if 2010 2025
  static void put(Request request, Set<String> names) throws Failure {
    Object[] items = names == null ? new Object[0] : names.toArray();
    request.putInt(items.length);
    for (Object name : items) {
      request.putString((String) name);
    }
  }

  // #end
  // #each enumerations
  // #if Invalid
  static void put(Request request, $Kind$ value) throws Failure {
    if (value == null) {
      throw new Failure("$Invalid$", "the $Kind$ is null");
    }
    request.putInt(Results.ALL_$Kind$.indexOf(value));
  }

  // #end
  // #end
  // #if 2000
  static void put(Request request, TransportationType type) throws Failure {
    request.putInt(Results.TRANSPORTATIONS.indexOf(type) + 1);
  }

  // #end
  // #each handles
  static void put(Request request, $Kind$Handle handle) throws Failure {
    request.put$Word$($Kind$Number.of(handle));
  }

  // #end
  // #each sets
  static void put(Request request, $Kind$HandleSet handles) throws Failure {
    Object[] items = handles == null ? new Object[] {null} : handles.toArray();
    request.putInt(items.length);
    for (Object handle : items) {
      put(request, handle instanceof $Kind$Handle ? ($Kind$Handle) handle : null);
    }
  }

  // #end
  // #each maps
  static void put(Request request, $Kind$HandleValueMap values) throws Failure {
    int mark = request.beginSection();
    if (values instanceof $Kind$Values) {
      (($Kind$Values) values).putInto(request);
    } else if (values != null) {
      for (Map.Entry<?, byte[]> entry : values.entrySet()) {
        request.putValue($Kind$Number.of(entry.getKey()), entry.getValue());
      }
    }
    request.endSection(mark);
  }

  // #end
  static void put(Request request, AttributeSetRegionSetPairList pairs) throws Failure {
    Object[] items = pairs == null ? new Object[] {null} : pairs.toArray();
    request.putInt(items.length);
    for (Object item : items) {
      AttributeRegionAssociation pair = (AttributeRegionAssociation) item;
      put(request, pair == null ? null : pair.ahset);
      put(request, pair == null ? null : pair.rhset);
    }
  }

  static void put(Request request, RangeBounds bounds) throws Failure, InvalidRangeBound {
    if (bounds == null || bounds.lower < 0 || bounds.upper < 0) {
      throw new InvalidRangeBound("the range is null, or has a negative bound");
    }
    request.putLong(bounds.lower);
    request.putLong(bounds.upper);
  }

  // #each timeValues
  static void put(Request request, $Base$ value) throws Failure, RTIexception {
    // #if 2000
    request.putInt(CUSTOM_TIME);
    request.putBytes(OwnTime.encode(value));
    // #else
    if (value instanceof HLAfloat64$Kind$) {
      request.putInt(FLOAT_TIME);
      request.putDouble(((HLAfloat64$Kind$) value).getValue());
    } else if (value instanceof HLAinteger64$Kind$) {
      request.putInt(INTEGER_TIME);
      request.putLong(((HLAinteger64$Kind$) value).getValue());
    } else if (value != null) {
      request.putInt(CUSTOM_TIME);
      request.putBytes(OwnTime.encode(value));
    } else {
      throw new $Invalid$("the $kind$ is null");
    }
    // #end
  }

  // #end
  static void put(Request request, $Designator$[] modules) throws Failure {
    $Designator$[] items = modules == null ? new $Designator$[0] : modules.clone();
    request.putInt(items.length);
    for ($Designator$ module : items) {
      Modules.put(request, module, "CouldNotOpen$FOM$");
    }
  }

  static void put(Request request, Mim mim) throws Failure {
    request.putBoolean(mim.designator != null);
    if (mim.designator != null) {
      Modules.putMim(request, mim.designator);
    }
  }

  static $Designator$[] one($Designator$ module) {
    return new $Designator$[] {module};
  }

  static Mim mim($Designator$ designator) {
    return new Mim(designator);
  }

  /** Federates pass null for a synchronization point that concerns everyone. */
  static FederateHandleSet allIfNull(FederateHandleSet federates) {
    return federates == null ? new FederateSet() : federates;
  }

  /** Null stands for the standard MIM. */
  static final class Mim {
    final $Designator$ designator;

    Mim($Designator$ designator) {
      this.designator = designator;
    }
  }
}

/** Reads results and the arguments of callbacks. The name of each method is that of its type. */
@SuppressWarnings({"rawtypes", "unchecked"})
final class Results {
  // #each enumerations
  // #if 2000
  static final List<$Kind$> ALL_$Kind$ = Arrays.asList(new $Kind$[] {
      // #for Constants
      $Kind$.$Item$,
      // #end
  });
  // #else
  static final List<$Kind$> ALL_$Kind$ = Arrays.asList($Kind$.values());
  // #end
  // #end
  // #if 2000
  /** The core's numbers for them start at one. */
  static final List<TransportationType> TRANSPORTATIONS =
      Arrays.asList(TransportationType.HLA_RELIABLE, TransportationType.HLA_BEST_EFFORT);
  // #end

  private final Connection connection;

  Results(Connection connection) {
    this.connection = connection;
  }

  boolean readBoolean(Reader in) {
    return in.getBoolean();
  }

  long readLong(Reader in) {
    return in.getLong();
  }

  double readDouble(Reader in) {
    return in.getDouble();
  }

  byte[] readByteArray(Reader in) {
    return in.getBytes();
  }

  String readString(Reader in) {
    return in.getString();
  }

  Set<String> readSetOfString(Reader in) {
    Set<String> names = new HashSet<>();
    for (int count = in.getInt(); count > 0; count--) {
      names.add(in.getString());
    }
    return names;
  }

  // #each enumerations
  $Kind$ read$Kind$(Reader in) {
    return ALL_$Kind$.get(in.getInt());
  }

  // #end
  // #each handles
  $Kind$Handle read$Kind$Handle(Reader in) {
    return new $Kind$Number(in.get$Word$());
  }

  // #end
  // #each sets
  $Kind$HandleSet read$Kind$HandleSet(Reader in) {
    $Kind$HandleSet handles = new $Kind$Set();
    for (int count = in.getInt(); count > 0; count--) {
      handles.add(read$Kind$Handle(in));
    }
    return handles;
  }

  // #end
  // #each maps
  $Kind$HandleValueMap read$Kind$HandleValueMap(Reader in) {
    int count = in.getInt();
    $Kind$Values values = new $Kind$Values(count);
    for (; count > 0; count--) {
      values.put(read$Kind$Handle(in), in.getBytes());
    }
    return values;
  }

  // #end
  // #each reports
  $Kind$InformationSet read$Kind$InformationSet(Reader in) {
    $Kind$InformationSet report = new $Kind$Report();
    for (int count = in.getInt(); count > 0; count--) {
      report.add(new $Kind$Information(in.getString(), in.getString()));
    }
    return report;
  }

  // #end
  FederateHandleSaveStatusPair[] readFederateHandleSaveStatusPairArray(Reader in) {
    FederateHandleSaveStatusPair[] statuses = new FederateHandleSaveStatusPair[in.getInt()];
    for (int index = 0; index < statuses.length; index++) {
      statuses[index] = new FederateHandleSaveStatusPair(readFederateHandle(in), readSaveStatus(in));
    }
    return statuses;
  }

  $Restoring$[] read$Restoring$Array(Reader in) {
    $Restoring$[] statuses = new $Restoring$[in.getInt()];
    for (int index = 0; index < statuses.length; index++) {
      FederateHandle before = readFederateHandle(in);
      int after = in.getInt();
      // #if 2000
      statuses[index] = new $Restoring$(before, readRestoreStatus(in));
      // #else
      statuses[index] =
          new $Restoring$(before, after == 0 ? null : new FederateNumber(after), readRestoreStatus(in));
      // #end
    }
    return statuses;
  }

  // #if 2000
  /** A type that a newer federate's module defines counts as reliable. */
  TransportationType readTransportationType(Reader in) {
    return TRANSPORTATIONS.get(in.getInt() == 2 ? 1 : 0);
  }

  // #end
  RangeBounds readRangeBounds(Reader in) {
    return new RangeBounds(in.getLong(), in.getLong());
  }

  MessageRetractionReturn readMessageRetractionReturn(Reader in) {
    boolean isValid = in.getBoolean();
    return new MessageRetractionReturn(isValid, isValid ? readMessageRetractionHandle(in) : null);
  }

  TimeQueryReturn readTimeQueryReturn(Reader in) throws RTIexception {
    boolean isValid = in.getBoolean();
    return new TimeQueryReturn(isValid, isValid ? readLogicalTime(in) : null);
  }
  // #each timeValues

  $Base$ read$Base$(Reader in) throws RTIexception {
    // #if 2000
    return connection.time.read$Kind$(in);
    // #else
    switch (in.getInt()) {
      case Arguments.FLOAT_TIME:
        return new Float64$Kind$(in.getDouble());
      case Arguments.INTEGER_TIME:
        return new Integer64$Kind$(in.getLong());
      default:
        return connection.getTimeFactory().decode$Kind$(in.getBytes(), 0);
    }
    // #end
  }
  // #end
}
