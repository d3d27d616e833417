// Between the suite's values and the API's.
// #editions 2010 2025

package partita.conformance.$edition$;

import static partita.conformance.Json.*;

import hla.$edition$.*;
import hla.$edition$.time.*;
import java.io.File;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.math.BigInteger;
import java.net.URI;
import java.net.URL;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

@SuppressWarnings({"rawtypes", "unchecked"})
final class Values {
  static final Class<?> MODULES = $Designator$[].class;

  /** The suite's names for each enumeration's constants, in order. */
  private static final Map<Class<?>, List<String>> NAMES = new HashMap<>();
  /** By the type that each makes. They are kept, because only a joined federate can get one. */
  private static final Map<Class<?>, Object> FACTORIES = new ConcurrentHashMap<>();
  /** By type and number. */
  private static final Map<List<Object>, Object> SEEN = new ConcurrentHashMap<>();
  private static final Map<Class<?>, Object> TIME_FACTORIES = new ConcurrentHashMap<>();
  private static final List<Class<?>> HANDLES = new ArrayList<>();

  static {
    // #each handles
    HANDLES.add($Kind$Handle.class);
    // #end
    constants(OrderType.class, "Receive TimeStamp");
    constants(ResignAction.class,
        "UnconditionallyDivestAttributes DeleteObjects CancelPendingOwnershipAcquisitions "
            + "DeleteObjectsThenDivest CancelThenDeleteThenDivest NoAction");
    constants(RestoreFailureReason.class,
        "RtiUnableToRestore FederateReportedFailure FederateResigned RtiDetectedFailure Aborted");
    constants(RestoreStatus.class,
        "NoRestoreInProgress RequestPending WaitingForRestoreToBegin PreparedToRestore Restoring "
            + "WaitingForFederationToRestore");
    constants(SaveFailureReason.class,
        "RtiUnableToSave FederateReportedFailure FederateResigned RtiDetectedFailure "
            + "SaveTimeCannotBeHonored Aborted");
    constants(SaveStatus.class, "NoSaveInProgress InstructedToSave Saving WaitingForFederationToSave");
    constants(ServiceGroup.class, "Federation Declaration Object Ownership Time DataDistribution Support");
    constants(SynchronizationPointFailureReason.class, "LabelNotUnique SetMemberNotJoined");
  }

  private final RTIambassador rti;

  Values(RTIambassador rti) {
    this.rti = rti;
  }

  void noteFactories() throws IllegalAccessException {
    if (!FACTORIES.isEmpty()) {
      return;
    }
    Map<Class<?>, Object> found = new HashMap<>();
    try {
      for (Method getter : RTIambassador.class.getMethods()) {
        if (getter.getName().endsWith("Factory") && !getter.getName().equals("getTimeFactory")) {
          found.put(maker(getter.getReturnType()).getReturnType(), getter.invoke(rti));
        }
      }
      FACTORIES.putAll(found);
    } catch (InvocationTargetException notJoined) {
      // The next call tries again.
    }
  }

  Object toJson(Object value) {
    if (value instanceof Enum) {
      return NAMES.get(value.getClass()).get(((Enum<?>) value).ordinal());
    } else if (value instanceof Object[]) {
      return toJson(Arrays.asList((Object[]) value));
    } else if (value instanceof Map) {
      return toJson(((Map<?, ?>) value).entrySet());
    } else if (value instanceof Collection) {
      return ((Collection<?>) value).stream().map(this::toJson).collect(Collectors.toList());
    }
    for (Class<?> type : HANDLES) {
      if (type.isInstance(value)) {
        long number = number(value);
        SEEN.put(record(type, number), value);
        return number;
      }
    }
    // #each timeValues
    if (value instanceof HLAfloat64$Kind$) {
      return variant("Float", ((HLAfloat64$Kind$) value).getValue());
    } else if (value instanceof HLAinteger64$Kind$) {
      return variant("Integer", ((HLAinteger64$Kind$) value).getValue());
    }
    // #end
    Object inside = unwrap(value);
    return inside == value ? value : toJson(inside);
  }

  /** Null for a collection that cannot be made yet, because no federate of this process has joined. */
  Object fromJson(Class<?> type, Object value) throws Exception {
    if (type.isEnum()) {
      return type.getEnumConstants()[NAMES.get(type).indexOf(value)];
    } else if (HANDLES.contains(type)) {
      return handle(type, (Long) value);
    } else if (type == byte[].class) {
      return bytes(value);
    } else if (type == MODULES) {
      List<?> modules = (List<?>) value;
      Object[] designators = (Object[]) Array.newInstance(type.getComponentType(), modules.size());
      for (int index = 0; index < designators.length; index++) {
        designators[index] = designator(modules.get(index));
      }
      return designators;
    } else if (type == MODULES.getComponentType() && value instanceof Map) {
      return designator(value);
    } else if (type == RangeBounds.class) {
      return new RangeBounds((Long) field(value, "lower"), (Long) field(value, "upper"));
    } else if (type == Set.class) {
      return new LinkedHashSet<>((List<?>) value);
    }
    // #each timeValues
    if (type == $Base$.class) {
      Number number = (Number) content(value);
      return name(value).equals("Float")
          ? timeFactory(HLAfloat64TimeFactory.class)
                .make$Kind$(number == null ? Double.NaN : number.doubleValue())
          : timeFactory(HLAinteger64TimeFactory.class).make$Kind$(number.longValue());
    }
    // #end
    return type.isInterface() ? collection(type, (List<?>) value) : value;
  }

  byte[] encode(String kind, long number) throws Exception {
    Object handle = handle(encodable(kind), number);
    if (handle == null) {
      throw new Unsupported("the invalid handle is null, which has no encoding");
    }
    return encoding(handle);
  }

  Object decode(String kind, byte[] bytes) throws Exception {
    Object factory =
        RTIambassador.class.getMethod("get" + encodable(kind).getSimpleName() + "Factory").invoke(rti);
    return maker(factory.getClass()).invoke(factory, bytes, 0);
  }

  private static Object unwrap(Object value) {
    if (value instanceof Map.Entry) {
      return record(((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue());
    } else if (value instanceof RangeBounds) {
      return record(((RangeBounds) value).lower, ((RangeBounds) value).upper);
    } else if (value instanceof FederateHandleSaveStatusPair) {
      FederateHandleSaveStatusPair pair = (FederateHandleSaveStatusPair) value;
      return record(pair.handle, pair.status);
    } else if (value instanceof FederateRestoreStatus) {
      FederateRestoreStatus status = (FederateRestoreStatus) value;
      Object after = status.postRestoreHandle;
      return record(status.preRestoreHandle, after == null ? 0 : after, status.status);
    } else if (value instanceof TimeQueryReturn) {
      return ((TimeQueryReturn) value).timeIsValid ? ((TimeQueryReturn) value).time : null;
    } else if (value instanceof MessageRetractionReturn) {
      MessageRetractionReturn returned = (MessageRetractionReturn) value;
      return returned.retractionHandleIsValid ? returned.handle : null;
    }
    // #each reports
    if (value instanceof $Kind$Information) {
      return record((($Kind$Information) value).$first$, (($Kind$Information) value).$second$);
    }
    // #end
    return value;
  }

  private Object collection(Class<?> type, List<?> items) throws Exception {
    Object factory = FACTORIES.get(type);
    if (factory == null) {
      return null;
    }
    Method create = maker(factory.getClass());
    Object made =
        create.getParameterCount() == 0 ? create.invoke(factory) : create.invoke(factory, items.size());
    for (Object item : items) {
      if (made instanceof List) {
        ((List) made)
            .add(new AttributeRegionAssociation(
                (AttributeHandleSet) fromJson(AttributeHandleSet.class, field(item, "attributes")),
                (RegionHandleSet) fromJson(RegionHandleSet.class, field(item, "regions"))));
      } else if (made instanceof Map) {
        List<?> pair = (List<?>) item;
        ((Map) made).put(fromJson(handleType(type.getSimpleName()), pair.get(0)), bytes(pair.get(1)));
      } else {
        ((Set) made).add(fromJson(handleType(type.getSimpleName()), item));
      }
    }
    return made;
  }

  /** Null stands for the invalid handle, and for one that the API has no way to make. */
  private static Object handle(Class<?> type, long number) throws Exception {
    Object factory = FACTORIES.get(type);
    Object seen = SEEN.get(record(type, number));
    if (number == 0 || seen != null || factory == null) {
      return number == 0 ? null : seen;
    }
    return maker(factory.getClass())
        .invoke(factory, ByteBuffer.allocate(8).putLong(number).array(), 8 - width(type));
  }

  private static long number(Object handle) {
    try {
      byte[] bytes = encoding(handle);
      return new BigInteger(
          1, Arrays.copyOfRange(bytes, bytes.length - width(handle.getClass()), bytes.length))
          .longValue();
    } catch (ReflectiveOperationException notEncodable) {
      return Integer.toUnsignedLong(handle.hashCode());
    }
  }

  private static byte[] encoding(Object handle) throws ReflectiveOperationException {
    byte[] bytes = new byte[(Integer) handle.getClass().getMethod("encodedLength").invoke(handle)];
    handle.getClass().getMethod("encode", byte[].class, int.class).invoke(handle, bytes, 0);
    return bytes;
  }

  private static int width(Class<?> type) {
    return RegionHandle.class.isAssignableFrom(type) || MessageRetractionHandle.class.isAssignableFrom(type)
        ? 8
        : 4;
  }

  private static Class<?> encodable(String kind) throws Unsupported {
    Class<?> type = handleType(kind + "Handle");
    if (Arrays.stream(type.getMethods()).noneMatch(method -> method.getName().equals("encode"))) {
      throw new Unsupported("this edition does not encode a " + type.getSimpleName());
    }
    return type;
  }

  /** The type with whose name this one starts. */
  private static Class<?> handleType(String name) {
    return HANDLES.stream().filter(type -> name.startsWith(type.getSimpleName())).findAny().orElse(null);
  }

  /** The method by which a factory makes things, as its interface declares it. */
  private static Method maker(Class<?> factory) {
    Class<?> declaring = factory.isInterface() ? factory : factory.getInterfaces()[0];
    return Arrays.stream(declaring.getMethods())
        .filter(method -> method.getName().equals("create") || method.getName().equals("decode"))
        .findAny()
        .orElse(null);
  }

  private static <T extends $TimeFactory$> T timeFactory(Class<T> type) {
    return type.cast(
        TIME_FACTORIES.computeIfAbsent(type, it -> LogicalTimeFactoryFactory.getLogicalTimeFactory(type)));
  }

  private static $Designator$ designator(Object module) throws Exception {
    String designator = (String) field(module, "designator");
    // #if 2010
    return (designator.contains(":") ? new URI(designator) : new File(designator).toURI()).toURL();
    // #else
    return designator;
    // #end
  }

  private static void constants(Class<?> enumeration, String names) {
    NAMES.put(enumeration, Arrays.asList(names.split(" ")));
  }
}
