// #editions 2010 2025

package bench.$edition$;

import bench.Role;
import bench.Role.Event;
import bench.Role.Field;
import bench.Role.Service;
import hla.$edition$.*;
import hla.$edition$.encoding.*;
import hla.$edition$.exceptions.*;
import hla.$edition$.time.*;
import java.io.File;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.*;
import java.util.function.Supplier;

/** The driver for the Java APIs. Usage: {@code Driver DIRECTORY ROLE...}, with a thread for each role. */
public final class Driver extends Listener {
  private static final byte[] TAG = {};

  private final RtiFactory factory;
  private final List<$Designator$> modules = new ArrayList<>();
  private final List<Members<ObjectClassHandle, AttributeHandle>> groups = new ArrayList<>();
  private final List<Members<InteractionClassHandle, ParameterHandle>> interactions = new ArrayList<>();
  private final List<RegionHandle> regions = new ArrayList<>();
  private final List<DimensionHandle> axes = new ArrayList<>();
  private RTIambassador rti;
  private HLAfloat64TimeFactory clock;
  private AttributeHandleValueMapFactory attributeMaps;
  private ParameterHandleValueMapFactory parameterMaps;
  private Coder coder;

  private Driver(Role role) throws RTIexception {
    super(role);
    factory = RtiFactoryFactory.getRtiFactory();
  }

  public static void main(String[] arguments) {
    for (String number : Arrays.asList(arguments).subList(1, arguments.length)) {
      new Thread(() -> drive(new Role(arguments[0], Integer.parseInt(number)))).start();
    }
  }

  private static void drive(Role role) {
    try {
      Driver driver = new Driver(role);
      for (Service service; (service = role.next()) != null;) {
        driver.perform(service);
      }
    } catch (Exception | Error failure) {
      failure.printStackTrace();
      System.exit(1);
    }
  }

  /** The frequent orders, in a method that is small enough to compile well. */
  private void perform(Service service) throws Exception {
    double time = role.time();
    switch (service) {
      case EVOKE:
        rti.evokeCallback(0.1);
        break;
      case EVOKE_MANY:
        rti.evokeMultipleCallbacks(time, time + 0.01);
        break;
      case UPDATE:
        AttributeHandleValueMap values = group().fill(attributeMaps.create(group().count()), role.stamp());
        if (time != 0) {
          rti.updateAttributeValues(object(), values, TAG, clock.makeTime(time));
        } else {
          rti.updateAttributeValues(object(), values, TAG);
        }
        break;
      case SEND:
        if (time != 0) {
          rti.sendInteraction(
              interaction().handle, parameters(interaction(), role.stamp()), TAG, clock.makeTime(time));
        } else {
          rti.sendInteraction(interaction().handle, parameters(interaction(), role.stamp()), TAG);
        }
        break;
      // #if 2025
      case SEND_DIRECTED:
        rti.sendDirectedInteraction(
            interaction().handle, object(), parameters(interaction(), role.stamp()), TAG);
        break;
      // #end
      case ADVANCE:
        rti.timeAdvanceRequest(clock.makeTime(time));
        break;
      case NEXT_MESSAGE:
        rti.nextMessageRequest(clock.makeTime(time));
        break;
      case REGISTER:
        objects.add(rti.registerObjectInstance(group().handle));
        break;
      case DELETE:
        rti.deleteObjectInstance(object(), TAG);
        break;
      default:
        performRare(service);
    }
  }

  private void performRare(Service service) throws Exception {
    switch (service) {
      case CONNECT:
      case CONNECT_IMMEDIATE:
        Arrays.asList(modules, groups, interactions, objects, regions, axes).forEach(List::clear);
        rti = factory.getRtiAmbassador();
        rti.connect(
            this, service == Service.CONNECT ? CallbackModel.HLA_EVOKED : CallbackModel.HLA_IMMEDIATE);
        break;
      case DISCONNECT:
        rti.disconnect();
        break;
      case CREATE:
        rti.createFederationExecution(
            role.text(), modules.toArray(new $Designator$[0]), HLAfloat64TimeFactory.NAME);
        break;
      case JOIN:
        rti.joinFederationExecution("bench", role.text());
        clock = (HLAfloat64TimeFactory) rti.getTimeFactory();
        attributeMaps = rti.getAttributeHandleValueMapFactory();
        parameterMaps = rti.getParameterHandleValueMapFactory();
        break;
      case RESIGN:
        rti.resignFederationExecution(ResignAction.DELETE_OBJECTS_THEN_DIVEST);
        break;
      case GROUP:
        groups.add(new Members<>(rti.getObjectClassHandle(role.text())));
        break;
      case ATTRIBUTE:
        last(groups).add(rti.getAttributeHandle(last(groups).handle, role.text()), role.get(Field.SIZE));
        break;
      case INTERACTION:
        interactions.add(new Members<>(rti.getInteractionClassHandle(role.text())));
        break;
      case PARAMETER:
        last(interactions)
            .add(rti.getParameterHandle(last(interactions).handle, role.text()), role.get(Field.SIZE));
        break;
      case PUBLISH_GROUP:
        rti.publishObjectClassAttributes(group().handle, attributes());
        break;
      case SUBSCRIBE_GROUP:
        rti.subscribeObjectClassAttributes(group().handle, attributes(), role.text());
        break;
      case PUBLISH_INTERACTION:
        rti.publishInteractionClass(interaction().handle);
        break;
      case SUBSCRIBE_INTERACTION:
        rti.subscribeInteractionClass(interaction().handle);
        break;
      case REQUEST_VALUES:
        rti.requestAttributeValueUpdate(group().handle, attributes(), TAG);
        break;
      case CONSTRAIN:
        rti.enableTimeConstrained();
        break;
      case REGULATE:
        rti.enableTimeRegulation(clock.makeInterval(role.time()));
        break;
      case ACQUIRE:
        rti.attributeOwnershipAcquisition(object(), attributes(), TAG);
        break;
      case CREATE_REGION:
        createRegion();
        break;
      case MOVE_REGION:
        moveRegion();
        break;
      case ASSOCIATE:
        rti.associateRegionsForUpdates(object(), pairs());
        break;
      case SUBSCRIBE_REGION:
        rti.subscribeObjectClassAttributesWithRegions(group().handle, pairs());
        break;
      case REQUEST_SAVE:
        rti.requestFederationSave(role.text());
        break;
      case SAVE:
        rti.federateSaveBegun();
        rti.federateSaveComplete();
        break;
      case REQUEST_RESTORE:
        rti.requestFederationRestore(role.text());
        break;
      case RESTORE:
        rti.federateRestoreComplete();
        break;
      case ELEMENT:
        coder = new Coder(factory.getEncoderFactory(), role);
        break;
      // #if 2025
      case MODULE:
        modules.add(role.text());
        break;
      case ENABLE_SCOPE_ADVISORIES:
        rti.setAttributeScopeAdvisorySwitch(true);
        break;
      case RELEASE:
        rti.attributeOwnershipDivestitureIfWanted(object(), attributes(), TAG);
        break;
      case PUBLISH_DIRECTED:
      case SUBSCRIBE_DIRECTED:
        InteractionClassHandleSet directed = rti.getInteractionClassHandleSetFactory().create();
        directed.add(interaction().handle);
        if (service == Service.PUBLISH_DIRECTED) {
          rti.publishObjectClassDirectedInteractions(group().handle, directed);
        } else {
          rti.subscribeObjectClassDirectedInteractionsUniversally(group().handle, directed);
        }
        break;
      // #else
      case MODULE:
        modules.add(new File(role.text()).toURI().toURL());
        break;
      case ENABLE_SCOPE_ADVISORIES:
        rti.enableAttributeScopeAdvisorySwitch();
        break;
      case RELEASE:
        rti.attributeOwnershipDivestitureIfWanted(object(), attributes());
        break;
      // #end
      default:
        coder.perform(service, role.stamp());
    }
  }

  @Override
  void answer(long stamp) throws RTIexception {
    rti.sendInteraction(interactions.get(0).handle, parameters(interactions.get(0), stamp), TAG);
  }

  private void createRegion() throws RTIexception {
    if (axes.isEmpty()) {
      Collections.addAll(axes, rti.getDimensionHandle("X"), rti.getDimensionHandle("Y"));
    }
    DimensionHandleSet dimensions = rti.getDimensionHandleSetFactory().create();
    dimensions.addAll(axes);
    regions.add(rti.createRegion(dimensions));
  }

  private void moveRegion() throws RTIexception {
    for (int axis = 0; axis < 2; axis++) {
      int lower = role.get(axis == 0 ? Field.X : Field.Y);
      RangeBounds bounds = new RangeBounds(lower, lower + role.get(Field.SIZE));
      rti.setRangeBounds(regions.get(role.get(Field.REGION)), axes.get(axis), bounds);
    }
    rti.commitRegionModifications(region());
  }

  private Members<ObjectClassHandle, AttributeHandle> group() {
    return groups.get(role.get(Field.GROUP));
  }

  private Members<InteractionClassHandle, ParameterHandle> interaction() {
    return interactions.get(role.get(Field.INTERACTION));
  }

  private ObjectInstanceHandle object() {
    return objects.get(role.get(Field.OBJECT));
  }

  private ParameterHandleValueMap parameters(Members<?, ParameterHandle> interaction, long stamp) {
    return interaction.fill(parameterMaps.create(1), stamp);
  }

  private AttributeHandleSet attributes() throws RTIexception {
    if (group().set == null) {
      group().set = rti.getAttributeHandleSetFactory().create();
      group().set.addAll(group().members);
    }
    return group().set;
  }

  private RegionHandleSet region() throws RTIexception {
    RegionHandleSet set = rti.getRegionHandleSetFactory().create();
    set.add(regions.get(role.get(Field.REGION)));
    return set;
  }

  private AttributeSetRegionSetPairList pairs() throws RTIexception {
    AttributeSetRegionSetPairList pairs = rti.getAttributeSetRegionSetPairListFactory().create(1);
    pairs.add(new AttributeRegionAssociation(attributes(), region()));
    return pairs;
  }

  private static <T> T last(List<T> list) {
    return list.get(list.size() - 1);
  }
}

/** A class, with some of its attributes or parameters and a buffer for the value of each. */
final class Members<Handle, Member> {
  final Handle handle;
  final List<Member> members = new ArrayList<>();
  private final List<ByteBuffer> values = new ArrayList<>();
  AttributeHandleSet set;

  Members(Handle handle) {
    this.handle = handle;
  }

  int count() {
    return members.size();
  }

  void add(Member member, int size) {
    members.add(member);
    values.add(ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN));
  }

  <Values extends Map<Member, byte[]>> Values fill(Values map, long stamp) {
    for (int index = 0; index < members.size(); index++) {
      ByteBuffer value = values.get(index);
      map.put(members.get(index), (value.capacity() < Long.BYTES ? value : value.putLong(0, stamp)).array());
    }
    return map;
  }
}

@SuppressWarnings("rawtypes")
abstract class Listener extends NullFederateAmbassador {
  final Role role;
  final List<ObjectInstanceHandle> objects = new ArrayList<>();

  Listener(Role role) {
    this.role = role;
  }

  abstract void answer(long stamp) throws RTIexception;

  private void message(Map<?, byte[]> values, $Time$ time, OrderType order) {
    long stamp = 0;
    long bytes = 0;
    for (byte[] value : values.values()) {
      bytes += value.length;
      stamp =
          value.length < Long.BYTES ? stamp : ByteBuffer.wrap(value).order(ByteOrder.LITTLE_ENDIAN).getLong();
    }
    double seconds = order == OrderType.TIMESTAMP ? ((HLAfloat64Time) time).getValue() : 0;
    long answer = role.hear(Event.MESSAGE, stamp, bytes, seconds);
    try {
      if (answer != 0) {
        answer(answer);
      }
    } catch (RTIexception failure) {
      throw new IllegalStateException(failure);
    }
  }

  @Override
  public void discoverObjectInstance(
      ObjectInstanceHandle object, ObjectClassHandle type, String name, FederateHandle producer) {
    objects.add(object);
    role.hear(Event.DISCOVERY);
  }

  // #if 2025
  @Override
  public void reflectAttributeValues(ObjectInstanceHandle object, AttributeHandleValueMap values, byte[] tag,
      TransportationTypeHandle transportation, FederateHandle producer, RegionHandleSet regions) {
    message(values, null, null);
  }

  @Override
  public void reflectAttributeValues(ObjectInstanceHandle object, AttributeHandleValueMap values, byte[] tag,
      TransportationTypeHandle transportation, FederateHandle producer, RegionHandleSet regions, $Time$ time,
      OrderType sent, OrderType received, MessageRetractionHandle retraction) {
    message(values, time, received);
  }

  @Override
  public void receiveInteraction(InteractionClassHandle type, ParameterHandleValueMap values, byte[] tag,
      TransportationTypeHandle transportation, FederateHandle producer, RegionHandleSet regions) {
    message(values, null, null);
  }

  @Override
  public void receiveInteraction(InteractionClassHandle type, ParameterHandleValueMap values, byte[] tag,
      TransportationTypeHandle transportation, FederateHandle producer, RegionHandleSet regions, $Time$ time,
      OrderType sent, OrderType received, MessageRetractionHandle retraction) {
    message(values, time, received);
  }

  @Override
  public void receiveDirectedInteraction(InteractionClassHandle type, ObjectInstanceHandle object,
      ParameterHandleValueMap values, byte[] tag, TransportationTypeHandle transportation,
      FederateHandle producer) {
    message(values, null, null);
  }

  @Override
  public void removeObjectInstance(ObjectInstanceHandle object, byte[] tag, FederateHandle producer) {
    role.hear(Event.REMOVAL);
  }
  // #else
  @Override
  public void discoverObjectInstance(ObjectInstanceHandle object, ObjectClassHandle type, String name) {
    discoverObjectInstance(object, type, name, null);
  }

  @Override
  public void reflectAttributeValues(ObjectInstanceHandle object, AttributeHandleValueMap values, byte[] tag,
      OrderType sent, TransportationTypeHandle transportation, SupplementalReflectInfo info) {
    message(values, null, null);
  }

  @Override
  public void reflectAttributeValues(ObjectInstanceHandle object, AttributeHandleValueMap values, byte[] tag,
      OrderType sent, TransportationTypeHandle transportation, $Time$ time, OrderType received,
      MessageRetractionHandle retraction, SupplementalReflectInfo info) {
    message(values, time, received);
  }

  @Override
  public void receiveInteraction(InteractionClassHandle type, ParameterHandleValueMap values, byte[] tag,
      OrderType sent, TransportationTypeHandle transportation, SupplementalReceiveInfo info) {
    message(values, null, null);
  }

  @Override
  public void receiveInteraction(InteractionClassHandle type, ParameterHandleValueMap values, byte[] tag,
      OrderType sent, TransportationTypeHandle transportation, $Time$ time, OrderType received,
      MessageRetractionHandle retraction, SupplementalReceiveInfo info) {
    message(values, time, received);
  }

  @Override
  public void removeObjectInstance(
      ObjectInstanceHandle object, byte[] tag, OrderType sent, SupplementalRemoveInfo info) {
    role.hear(Event.REMOVAL);
  }
  // #end

  @Override
  public void timeRegulationEnabled($Time$ time) {
    role.hear(Event.ENABLED);
  }

  @Override
  public void timeConstrainedEnabled($Time$ time) {
    role.hear(Event.ENABLED);
  }

  @Override
  public void timeAdvanceGrant($Time$ time) {
    role.hear(Event.GRANT, 0, 0, ((HLAfloat64Time) time).getValue());
  }

  @Override
  public void requestAttributeOwnershipRelease(
      ObjectInstanceHandle object, AttributeHandleSet set, byte[] tag) {
    role.hear(Event.RELEASE_REQUEST);
  }

  @Override
  public void attributeOwnershipAcquisitionNotification(
      ObjectInstanceHandle object, AttributeHandleSet set, byte[] tag) {
    role.hear(Event.ACQUISITION);
  }

  @Override
  public void attributesInScope(ObjectInstanceHandle object, AttributeHandleSet set) {
    role.hear(Event.IN_SCOPE);
  }

  @Override
  public void attributesOutOfScope(ObjectInstanceHandle object, AttributeHandleSet set) {
    role.hear(Event.OUT_OF_SCOPE);
  }

  @Override
  public void initiateFederateSave(String label) {
    role.hear(Event.INITIATION);
  }

  @Override
  public void initiateFederateRestore(String label, String name, FederateHandle federate) {
    role.hear(Event.INITIATION);
  }

  @Override
  public void federationSaved() {
    role.hear(Event.COMPLETION);
  }

  @Override
  public void federationRestored() {
    role.hear(Event.COMPLETION);
  }
}

/** One data element of the encoder workload. */
final class Coder {
  private final EncoderFactory factory;
  private final Supplier<DataElement> build;
  private final DataElement element;
  private final byte[] encoded;
  /** Keeps the compiler from dropping the work. */
  byte[] result;

  Coder(EncoderFactory factory, Role role) throws Exception {
    this.factory = factory;
    build = builder(role.get(Field.OBJECT), role.get(Field.SIZE));
    element = build.get();
    element.decode(element.toByteArray());
    encoded = element.toByteArray();
    long checksum = 0;
    for (int index = 0; index < encoded.length; index++) {
      checksum += (index + 1L) * (encoded[index] & 0xff);
    }
    role.hear(Event.ENCODING, checksum, encoded.length, 0);
  }

  void perform(Service service, long count) throws Exception {
    for (long left = count; left > 0; left--) {
      if (service == Service.DECODE) {
        element.decode(encoded);
      } else {
        result = (service == Service.ENCODE ? element : build.get()).toByteArray();
      }
    }
  }

  private Supplier<DataElement> builder(int number, int size) {
    String text = String.join("", Collections.nCopies(size, "w"));
    byte[] blob = new byte[10 * size];
    Arrays.fill(blob, (byte) 'b');
    List<Supplier<DataElement>> builders = Arrays.asList(this::fixedRecord,
        ()
            -> factory.createHLAfloat64BE(1.5),
        ()
            -> factory.createHLAunicodeString(text),
        ()
            -> factory.createHLAopaqueData(blob),
        ()
            -> array(10 * size, index -> factory.createHLAfloat64BE(1.5)),
        () -> array(size, index -> fixedRecord()), this::variant);
    return builders.get(number);
  }

  private DataElement fixedRecord() {
    HLAfixedRecord fields = factory.createHLAfixedRecord();
    fields.add(factory.createHLAoctet((byte) 1));
    fields.add(factory.createHLAinteger32BE(2));
    for (int axis = 0; axis < 6; axis++) {
      fields.add(factory.createHLAfloat64BE(axis));
    }
    fields.add(factory.createHLAinteger16LE((short) 3));
    fields.add(factory.createHLAASCIIstring("marking"));
    return fields;
  }

  private DataElement variant() {
    HLAvariantRecord<HLAoctet> variant = factory.createHLAvariantRecord(factory.createHLAoctet());
    variant.setVariant(factory.createHLAoctet((byte) 1), factory.createHLAfloat32BE());
    variant.setVariant(factory.createHLAoctet((byte) 2), fixedRecord());
    variant.setDiscriminant(factory.createHLAoctet((byte) 2));
    return variant;
  }

  private DataElement array(int count, DataElementFactory<DataElement> elements) {
    HLAvariableArray<DataElement> array = factory.createHLAvariableArray(elements);
    for (int index = 0; index < count; index++) {
      array.addElement(elements.createElement(index));
    }
    return array;
  }
}
