// Between the API's types and the bytes that cross to the native library.

package partita.$edition$;

import hla.$edition$.*;
import hla.$edition$.exceptions.*;
import hla.$edition$.time.*;
import java.net.URL;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import partita.jni.*;

/** Writes a service's arguments. What is null or foreign becomes something that the core refuses. */
@SuppressWarnings("rawtypes")
final class Arguments {
  /** These two precede an optional argument. */
  static final boolean NONE = false;
  static final boolean SOME = true;
  /** These two are the length of a list. */
  static final int EMPTY = 0;
  static final int ONE = 1;

  /** Which variant of the core's time and interval follows. */
  static final int INTEGER_TIME = 0;
  static final int FLOAT_TIME = 1;
  static final int CUSTOM_TIME = 2;

  private Arguments() {}

  static void put(Request request, boolean value) throws Failure {
    request.putBoolean(value);
  }

  static void put(Request request, int value) throws Failure {
    request.putInt(value);
  }

  static void put(Request request, double value) throws Failure {
    request.putDouble(value);
  }

  static void put(Request request, byte[] value) throws Failure {
    request.putBytes(value);
  }

  static void put(Request request, String value) throws Failure {
    request.putString(value);
  }

  static void put(Request request, Optional<String> value) throws Failure {
    request.putBoolean(value.isPresent());
    if (value.isPresent()) {
      request.putString(value.get());
    }
  }

  static void put(Request request, Set<String> names) throws Failure {
    Object[] items = names == null ? new Object[0] : names.toArray();
    request.putInt(items.length);
    for (Object name : items) {
      request.putString((String) name);
    }
  }

  // #each enumerations
  // #if Invalid
  static void put(Request request, $Kind$ value) throws Failure, $Invalid$ {
    if (value == null) {
      throw new $Invalid$("the $Kind$ is null");
    }
    request.putInt(value.ordinal());
  }

  // #end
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
    if (values != null) {
      for (Map.Entry<?, byte[]> entry : values.entrySet()) {
        request.putValue($Kind$Number.of(entry.getKey()), entry.getValue());
      }
    }
    request.endSection(mark);
  }

  // #end
  static void put(Request request, AttributeSetRegionSetPairList pairs) throws Failure {
    AttributeRegionAssociation[] none = {null};
    AttributeRegionAssociation[] items =
        pairs == null ? none : pairs.toArray(new AttributeRegionAssociation[0]);
    request.putInt(items.length);
    for (AttributeRegionAssociation pair : items) {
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
  static void put(Request request, $Base$ value) throws Failure, $Invalid$, CouldNotEncode {
    if (value instanceof HLAfloat64$Kind$) {
      request.putInt(FLOAT_TIME);
      request.putDouble(((HLAfloat64$Kind$) value).getValue());
    } else if (value instanceof HLAinteger64$Kind$) {
      request.putInt(INTEGER_TIME);
      request.putLong(((HLAinteger64$Kind$) value).getValue());
    } else if (value != null) {
      byte[] encoding = new byte[value.encodedLength()];
      value.encode(encoding, 0);
      request.putInt(CUSTOM_TIME);
      request.putBytes(encoding);
    } else {
      throw new $Invalid$("the $kind$ is null");
    }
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

  /** For an argument that none of the standard's exceptions is about. */
  static <T> T required(T value, String parameter) {
    if (value == null) {
      throw new IllegalArgumentException(parameter + " is null");
    }
    return value;
  }

  static String nonEmpty(String value, String parameter) {
    if (required(value, parameter).isEmpty()) {
      throw new IllegalArgumentException(parameter + " is empty");
    }
    return value;
  }

  static Optional<String> optional(String value) {
    return Optional.ofNullable(value);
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
@SuppressWarnings("rawtypes")
final class Results {
  // #each enumerations
  private static final $Kind$[] ALL_$Kind$ = $Kind$.values();
  // #end

  private final Session session;

  Results(Session session) {
    this.session = session;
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
    return ALL_$Kind$[in.getInt()];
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
    $Kind$HandleValueMap values = new $Kind$Values(count);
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

  FederateRestoreStatus[] readFederateRestoreStatusArray(Reader in) {
    FederateRestoreStatus[] statuses = new FederateRestoreStatus[in.getInt()];
    for (int index = 0; index < statuses.length; index++) {
      FederateHandle before = readFederateHandle(in);
      int after = in.getInt();
      statuses[index] = new FederateRestoreStatus(
          before, after == 0 ? null : new FederateNumber(after), readRestoreStatus(in));
    }
    return statuses;
  }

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
    switch (in.getInt()) {
      case Arguments.FLOAT_TIME:
        return new Float64$Kind$(in.getDouble());
      case Arguments.INTEGER_TIME:
        return new Integer64$Kind$(in.getLong());
      default:
        return session.getTimeFactory().decode$Kind$(in.getBytes(), 0);
    }
  }
  // #end
}

final class Exceptions {
  private Exceptions() {}

  static RTIexception of(Failure failure) {
    switch (failure.name) {
      // #each exceptions
      case "$Name$":
        return new $Name$(failure.getMessage(), failure.getCause());
      // #end
      default:
        return new RTIinternalError(failure.name + ": " + failure.getMessage(), failure.getCause());
    }
  }

  /** A method can throw only what it declares. */
  static RTIinternalError undeclared(RTIexception exception) {
    return new RTIinternalError(
        exception.getClass().getSimpleName() + ": " + exception.getMessage(), exception);
  }
}
