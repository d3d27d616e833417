// From the suite's calls to the API's methods, and from the API's callbacks to the suite's.
// #editions 2010 2025

package partita.conformance.$edition$;

import static partita.conformance.Json.*;

import hla.$edition$.*;
import hla.$edition$.time.*;
import java.lang.reflect.Method;
import java.util.*;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A call is the method of its name, with the fields that are not null, except as {@link #adapt} says. */
final class Invocation {
  private static final Method[] METHODS = RTIambassador.class.getMethods();

  private final String call;
  private final Map<Object, Object> fields;
  private String method;

  Invocation(String call, Object fields) {
    this.call = call;
    this.fields = new LinkedHashMap<>((Map<?, ?>) fields);
    method = call;
  }

  Object perform(RTIambassador rti, Values values, boolean isOutOfRange) throws Exception {
    if (call.equals("GetTimeImplementationName")) {
      return variant("Text", rti.getTimeFactory().getName());
    }
    adapt();
    fields.values().removeIf(Objects::isNull);
    Method chosen =
        Stream.of(METHODS)
            .filter(it -> it.getName().equalsIgnoreCase(method) && takesFields(it.getParameterTypes()))
            .findAny()
            .orElseThrow(() -> new Unsupported("there is no " + method + " for " + fields.keySet()));
    Object[] arguments = fields.values().toArray();
    for (int index = 0; index < arguments.length; index++) {
      Class<?> type = chosen.getParameterTypes()[index];
      arguments[index] = isOutOfRange && type.isEnum() ? null : values.fromJson(type, arguments[index]);
    }
    Object result = chosen.invoke(rti, arguments);
    values.noteFactories();
    if (result == null && call.matches("UpdateAttributeValues|Send.*|DeleteObjectInstance")) {
      return variant("Retraction", null);
    }
    return reply(chosen.getReturnType(), values.toJson(result));
  }

  private void adapt() throws Unsupported {
    for (String optional : new String[] {"update_rate", "time_implementation"}) {
      fields.remove(optional, "");
    }
    fields.remove("federates", Collections.emptyList());
    if (Boolean.FALSE.equals(fields.remove("active"))) {
      method =
          method.endsWith("WithRegions") ? method.replace("With", "PassivelyWith") : method + "Passively";
    }
    if (Boolean.TRUE.equals(fields.remove("universally"))) {
      method += "Universally";
    }
    switch (call) {
      case "JoinFederationExecution":
        fields.remove("modules", Collections.emptyList());
        break;
      case "FederateSaveComplete":
      case "FederateRestoreComplete":
        method = (Boolean) fields.remove("successfully") ? method : method.replace("Complete", "NotComplete");
        break;
      case "RequestInstanceAttributeValueUpdate":
      case "RequestClassAttributeValueUpdate":
        method = "RequestAttributeValueUpdate";
        break;
      case "GetSwitch":
        method = "get" + fields.remove("switch") + "Switch";
        break;
      // #if 2025
      case "SetSwitch":
        method = "set" + fields.remove("switch") + "Switch";
        break;
      case "CreateFederationExecution":
        method += fields.get("mim") == null ? "" : "WithMIM";
        break;
      // #else
      case "SetSwitch":
        method =
            ((Boolean) fields.remove("enabled") ? "enable" : "disable") + fields.remove("switch") + "Switch";
        break;
      case "ReserveMultipleObjectInstanceNames":
      case "ReleaseMultipleObjectInstanceNames":
        method = method.replace("Names", "Name");
        break;
      case "UnconditionalAttributeOwnershipDivestiture":
      case "AttributeOwnershipAcquisitionIfAvailable":
      case "AttributeOwnershipReleaseDenied":
      case "AttributeOwnershipDivestitureIfWanted":
        fields.remove("tag");
        break;
      case "QueryAttributeOwnership":
        List<?> attributes = (List<?>) fields.get("attributes");
        if (attributes.size() != 1) {
          throw new Unsupported("this edition asks about one attribute at a time");
        }
        fields.put("attributes", attributes.get(0));
        break;
      // #end
      default:
    }
  }

  /** Tells apart the overloads that have the same number of parameters. */
  private boolean takesFields(Class<?>[] types) {
    List<Object> names = new ArrayList<>(fields.keySet());
    boolean fits = types.length == names.size();
    for (int index = 0; fits && index < types.length; index++) {
      Object name = names.get(index);
      fits = name.equals("modules") == (types[index] == Values.MODULES)
          && name.equals("object") == (types[index] == ObjectInstanceHandle.class)
          && (!name.equals("time_implementation") || types[index] == String.class)
          && (!name.equals("mim") || types[index] == Values.MODULES.getComponentType());
    }
    return fits;
  }

  private static Object reply(Class<?> type, Object value) {
    String name = type.getSimpleName();
    String[] replies = {"boolean Bool", "long Number", "double Rate", "String Text", "OrderType Order",
        "ObjectInstanceHandle Object", "TransportationTypeHandle Transportation", "RangeBounds Bounds",
        "MessageRetractionReturn Retraction", "TimeQueryReturn TimeQuery", "LogicalTime Time",
        "LogicalTimeInterval Interval"};
    for (String reply : replies) {
      if (reply.startsWith(name + " ")) {
        return variant(reply.substring(name.length() + 1), value);
      }
    }
    return type == void.class ? "None" : variant(name.replace("HandleSet", "s").replace("Handle", ""), value);
  }
}

/** A callback's fields are the method's arguments, with whatever the overload lacks filled in. */
final class Callbacks {
  private Callbacks() {}

  static Object describe(Method method, Object[] arguments, RTIambassador rti, Values values)
      throws Exception {
    String name = Character.toUpperCase(method.getName().charAt(0)) + method.getName().substring(1);
    List<Object> fields = Stream.of(arguments).map(values::toJson).collect(Collectors.toList());
    switch (name) {
      case "InitiateFederateSave":
        extend(fields, 2, null);
        break;
      case "TurnUpdatesOnForObjectInstance":
        extend(fields, 3, null);
        break;
      case "DiscoverObjectInstance":
        extend(fields, 4, null);
        break;
      case "RequestDivestitureConfirmation":
      case "AttributeOwnershipUnavailable":
        extend(fields, 3, new byte[0]);
        break;
      // #if 2010
      case "InformAttributeOwnership":
      case "AttributeIsNotOwned":
      case "AttributeIsOwnedByRTI":
        fields.set(1, record(fields.get(1)));
        break;
      // #end
      case "ReflectAttributeValues":
      case "ReceiveInteraction":
      case "ReceiveDirectedInteraction":
      case "RemoveObjectInstance":
        int receipt = Arrays.asList(method.getParameterTypes()).indexOf(byte[].class) + 1;
        fields = new ArrayList<>(fields.subList(0, receipt));
        fields.add(receipt(Arrays.asList(arguments).subList(receipt, arguments.length), rti, values));
        break;
      default:
    }
    return variant(name.replace("RTI", "Rti"), fields);
  }

  private static void extend(List<Object> fields, int count, Object absent) {
    if (fields.size() < count) {
      fields.add(absent);
    }
  }

  private static Object receipt(List<Object> arguments, RTIambassador rti, Values values) throws Exception {
    FederateHandle producer = nth(arguments, FederateHandle.class, 0);
    RegionHandleSet regions = nth(arguments, RegionHandleSet.class, 0);
    // #if 2010
    // #each messages
    FederateAmbassador.Supplemental$Info$Info $info$ =
        nth(arguments, FederateAmbassador.Supplemental$Info$Info.class, 0);
    producer = $info$ != null && $info$.hasProducingFederate() ? $info$.getProducingFederate() : producer;
    // #if Values
    regions = $info$ != null && $info$.hasSentRegions() ? $info$.getSentRegions() : regions;
    // #end
    // #end
    // #end
    TransportationTypeHandle transportation = nth(arguments, TransportationTypeHandle.class, 0);
    List<Object> receipt = record(producer, transportation == null ? 0 : transportation);
    for (int index = 0; index < 2; index++) {
      OrderType order = nth(arguments, OrderType.class, index);
      receipt.add(order == null ? OrderType.RECEIVE : order);
    }
    receipt.add(nth(arguments, LogicalTime.class, 0));
    receipt.add(nth(arguments, MessageRetractionHandle.class, 0));
    receipt.add(regions == null ? null : conveyed(regions, rti));
    return values.toJson(receipt);
  }

  private static Object conveyed(RegionHandleSet regions, RTIambassador rti) throws Exception {
    List<Object> conveyed = new ArrayList<>();
    for (RegionHandle region : regions) {
      List<Object> ranges = new ArrayList<>();
      for (DimensionHandle dimension : rti.getDimensionHandleSet(region)) {
        ranges.add(record(dimension, rti.getRangeBounds(region, dimension)));
      }
      conveyed.add(record(region, ranges));
    }
    return conveyed;
  }

  /** The argument that has {@code index} others of its type before it, or null. */
  private static <T> T nth(List<Object> arguments, Class<T> type, int index) {
    return arguments.stream().filter(type::isInstance).skip(index).findFirst().map(type::cast).orElse(null);
  }
}
