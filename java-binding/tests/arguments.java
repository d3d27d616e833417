// Factories, handles, bad arguments and modules.
// #editions 2010 2025

package partita.tests.$edition$;

import static partita.tests.Check.*;

import hla.$edition$.*;
import hla.$edition$.encoding.ByteWrapper;
import hla.$edition$.exceptions.*;
import hla.$edition$.time.*;
import java.io.*;
import java.lang.reflect.*;
import java.lang.reflect.Proxy;
import java.net.*;
import java.nio.file.Files;
import java.util.*;
import java.util.concurrent.FutureTask;
import java.util.function.Predicate;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;

public final class FactoryTests extends Federation {
  public void anyVendorsNameGivesPartita() throws Exception {
    equal("Partita", ServiceLoader.load(RtiFactory.class).iterator().next().rtiName());
    for (String vendor : new String[] {"Partita", "pRTI 1516", "Federate Protocol", null}) {
      equal("Partita", RtiFactoryFactory.getRtiFactory(vendor).rtiName());
    }
  }

  public void factoriesAreFoundWhateverTheContextClassLoader() throws Exception {
    ClassLoader usual = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader blind = new URLClassLoader(new URL[0], null)) {
      Thread.currentThread().setContextClassLoader(blind);
      equal("HLAinteger64Time", join(new Member()).rti.getTimeFactory().getName());
    } finally {
      Thread.currentThread().setContextClassLoader(usual);
    }
  }

  public void factoriesNeedMembership() throws Exception {
    Member member = new Member();
    raises(NotConnected.class, member.rti::getAttributeHandleSetFactory);
    member.rti.connect(member, CallbackModel.HLA_EVOKED);
    raises(FederateNotExecutionMember.class, member.rti::getTimeFactory);
    member.rti.disconnect();
  }

  public void handlesAreSerializableKeys() throws Exception {
    Member member = join(new Member());
    ObjectClassHandle unit = member.rti.getObjectClassHandle("Unit");
    AttributeHandleSet attributes = member.attributes(unit, "Name");
    ParameterHandleValueMap values = member.rti.getParameterHandleValueMapFactory().create(0);
    values.put(member.text, bytes("01 02"));
    RegionHandle region = member.rti.createRegion(member.rti.getDimensionHandleSetFactory().create());
    Object time = member.rti.queryLogicalTime();
    for (Object value : new Object[] {unit, member.handle, attributes, values, region, time}) {
      equal("found", Collections.singletonMap(value, "found").get(copy(value)));
      equal(value.hashCode(), copy(value).hashCode());
    }
    equal("HLAobjectRoot.Unit", member.rti.getObjectClassName(copy(unit)));
    equal(0, copy(member.rti.getAttributeHandleSetFactory()).create().size());
    that(!member.rti.getObjectClassHandle("HLAobjectRoot")
              .equals(member.rti.getInteractionClassHandle("HLAinteractionRoot")),
        "handles of different kinds differ");
  }

  public void aCloneIsIndependent() throws Exception {
    Member member = join(new Member());
    AttributeHandleSet attributes = member.attributes(member.rti.getObjectClassHandle("Unit"), "Name");
    attributes.clone().clear();
    equal(1, attributes.size());
  }

  public void aMapOfValuesBehavesAsAHashMap() throws Exception {
    RTIambassador rti = join(new Member()).rti;
    Map<AttributeHandle, byte[]> values = rti.getAttributeHandleValueMapFactory().create(-1);
    Map<AttributeHandle, byte[]> model = new HashMap<>();
    Random random = new Random(1);
    for (int step = 0; step < 2000; step++) {
      byte[] value = {0, 0, 0, (byte) random.nextInt(20)};
      AttributeHandle key = value[3] == 19 ? null : rti.getAttributeHandleFactory().decode(value, 0);
      switch (random.nextInt(8)) {
        case 0:
          equal(model.remove(key), values.remove(key));
          break;
        case 1:
          equal(model.keySet().removeIf(Predicate.isEqual(key)),
              values.keySet().removeIf(Predicate.isEqual(key)));
          break;
        case 2:
          model.replaceAll((handle, former) -> value);
          values.replaceAll((handle, former) -> value);
          break;
        default:
          equal(model.put(key, value), values.put(key, value));
      }
      that(model.equals(values) && model.equals(new HashMap<>(values)), "the maps agree at step " + step);
    }
  }

  public void aValueReferenceSharesTheValue() throws Exception {
    Member member = join(new Member());
    ParameterHandleValueMap values = member.rti.getParameterHandleValueMapFactory().create(-1);
    equal(null, values.getValueReference(member.text));
    values.put(member.text, bytes("00 00 01 02"));
    equal(258, values.getValueReference(member.text, new ByteWrapper()).getInt());
    that(values.getValueReference(member.text).array() == values.get(member.text), "nothing is copied");
  }

  public void handlesDecodeOnlyFromEnoughBytes() throws Exception {
    Member member = join(new Member());
    FederateHandleFactory factory = member.rti.getFederateHandleFactory();
    byte[] buffer = new byte[1 + member.handle.encodedLength()];
    member.handle.encode(buffer, 1);
    equal(member.handle, factory.decode(buffer, 1));
    for (int offset : new int[] {-1, 2, Integer.MAX_VALUE, Integer.MIN_VALUE}) {
      raises(CouldNotDecode.class, () -> factory.decode(buffer, offset));
    }
    raises(CouldNotDecode.class, () -> factory.decode(null, 0));
    TransportationTypeHandleFactory transportations = member.rti.getTransportationTypeHandleFactory();
    equal("HLAreliable", member.rti.getTransportationTypeName(transportations.getHLAdefaultReliable()));
    equal("HLAbestEffort", member.rti.getTransportationTypeName(transportations.getHLAdefaultBestEffort()));
  }

  @SuppressWarnings("unchecked")
  private static <T> T copy(T value) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
  }
}

public final class ArgumentTests extends Federation {
  public void everyServiceRefusesNullAndForeignHandles() throws Exception {
    Member member = join(new Member());
    int refusals = 0;
    for (Method service : RTIambassador.class.getMethods()) {
      Class<?>[] types = service.getParameterTypes();
      if (types.length > 0 && types[0].getSimpleName().endsWith("Handle")) {
        for (boolean isForeign : new boolean[] {false, true}) {
          Object[] arguments = Arrays.stream(types).map(type -> bad(type, isForeign)).toArray();
          Throwable thrown =
              raises(InvocationTargetException.class, () -> service.invoke(member.rti, arguments)).getCause();
          boolean lacksOrder = Arrays.asList(types).contains(OrderType.class);
          that(thrown instanceof RTIexception && (lacksOrder || !(thrown instanceof RTIinternalError)),
              service.getName() + " has a standard exception, and not " + thrown);
          refusals++;
        }
      }
    }
    that(refusals > 140, "the services were found");
    equal(member.note, member.rti.getInteractionClassHandle("Note"));
  }

  public void badHandlesInCollectionsAreRefused() throws Exception {
    Member member = join(new Member());
    RTIambassador rti = member.rti;
    ObjectClassHandle unit = rti.getObjectClassHandle("Unit");
    raises(AttributeNotDefined.class, () -> rti.publishObjectClassAttributes(unit, null));
    raises(InvalidRegion.class, () -> rti.commitRegionModifications(null));
    for (boolean isForeign : new boolean[] {false, true}) {
      AttributeHandleSet attributes = member.attributes(unit, "Name");
      attributes.add((AttributeHandle) bad(AttributeHandle.class, isForeign));
      raises(AttributeNotDefined.class, () -> rti.publishObjectClassAttributes(unit, attributes));
      ParameterHandleValueMap values = rti.getParameterHandleValueMapFactory().create(1);
      values.put((ParameterHandle) bad(ParameterHandle.class, isForeign), new byte[1]);
      raises(InteractionParameterNotDefined.class, () -> rti.sendInteraction(member.note, values, null));
    }
    that(raises(RTIinternalError.class, () -> member.send(null, null)).getMessage().contains("null"),
        "a null value is named");
  }

  public void otherNullArgumentsAreRefused() throws Exception {
    RTIambassador rti = join(new Member()).rti;
    raises(InvalidResignAction.class, () -> rti.resignFederationExecution(null));
    raises(InvalidOrderType.class, () -> rti.getOrderName(null));
    raises(InvalidServiceGroup.class, () -> rti.normalizeServiceGroup(null));
    raises(InvalidLogicalTime.class, () -> rti.timeAdvanceRequest(null));
    raises(InvalidLookahead.class, () -> rti.enableTimeRegulation(null));
    raises(NameNotFound.class, () -> rti.getObjectClassHandle(null));
    raises(IllegalName.class, () -> rti.reserveObjectInstanceName(null));
    raises(IllegalArgumentException.class, () -> rti.destroyFederationExecution(null));
    raises(IllegalArgumentException.class, () -> rti.requestFederationSave(null));
    raises(IllegalArgumentException.class, () -> rti.connect(null, CallbackModel.HLA_EVOKED));
  }

  public void aTimeOfTheOtherTypeIsRefused() throws Exception {
    RTIambassador rti = join(new Member()).rti;
    HLAfloat64TimeFactory floats =
        LogicalTimeFactoryFactory.getLogicalTimeFactory(HLAfloat64TimeFactory.class);
    raises(InvalidLogicalTime.class, () -> rti.timeAdvanceRequest(floats.makeTime(1)));
  }

  public void textOfAnyLengthAndScriptCrosses() throws Exception {
    Member member = join(new Member());
    String federate = String.join("", Collections.nCopies(3000, "\u00e9\u0000\ud83d\ude80"));
    member.rti.resignFederationExecution(ResignAction.NO_ACTION);
    FederateHandle handle = member.rti.joinFederationExecution(federate, "tester", name);
    // A new thread has a small buffer, which the name overflows.
    FutureTask<String> task = new FutureTask<>(() -> member.rti.getFederateName(handle));
    new Thread(task).start();
    equal(federate, task.get());
  }

  public void ambassadorsAreFreedWhileOthersWork() throws Exception {
    Member member = join(new Member());
    for (int round = 0; round < 20; round++) {
      Member passing = new Member();
      passing.rti.connect(passing, CallbackModel.values()[round % 2]);
      passing.rti.disconnect();
      System.gc();
      equal(member.note, member.rti.getInteractionClassHandle("Note"));
    }
  }

  /** Null, or another RTI's handle; but a real time, so that the handle is all that is wrong. */
  private static Object bad(Class<?> type, boolean isForeign) {
    if (type == LogicalTime.class) {
      return LogicalTimeFactoryFactory.getLogicalTimeFactory(HLAinteger64TimeFactory.NAME).makeInitial();
    } else if (type == RangeBounds.class) {
      return new RangeBounds(0, 1);
    } else if (!isForeign || !type.getSimpleName().endsWith("Handle")) {
      return null;
    }
    return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type},
        (proxy, method,
            arguments) -> method.getName().equals("equals") ? (Object) (proxy == arguments[0]) : (Object) 1);
  }
}

/** Field case F10: any URL that the JVM can open. */
public final class ModuleTests extends Federation {
  private URL url;

  public void aModuleMayBeInAJar() throws Exception {
    File jar = File.createTempFile("with space", ".jar");
    jar.deleteOnExit();
    try (JarOutputStream out = new JarOutputStream(new FileOutputStream(jar))) {
      out.putNextEntry(new JarEntry("foms/Exercise.xml"));
      Files.copy(FOM.toPath(), out);
    }
    url = new URI("jar:" + jar.toURI() + "!/foms/Exercise.xml").toURL();
    RTIambassador rti = join(new Member()).rti;
    equal("HLAobjectRoot.Unit", rti.getObjectClassName(rti.getObjectClassHandle("Unit")));

    url = new URI("jar:" + jar.toURI() + "!/absent.xml").toURL();
    String message =
        raises(CouldNotOpen$FOM$.class, () -> rti.createFederationExecution("other", fom())).getMessage();
    that(message.contains("absent.xml"), "the message names the module");
  }

  public void aModuleMayBeOnAWebServer() throws Exception {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      new Thread(() -> serveOnce(server)).start();
      url = new URI("http://user:secret@127.0.0.1:" + server.getLocalPort() + "/Exercise.xml").toURL();
      RTIambassador rti = join(new Member()).rti;
      String message =
          raises(CouldNotOpen$FOM$.class, () -> rti.createFederationExecution("other", fom())).getMessage();
      that(message.contains("Exercise.xml") && !message.contains("secret"),
          "the password is left out of " + message);
    }
  }

  public void badModulesAreRefused() throws Exception {
    url = FOM.toURI().toURL();
    RTIambassador rti = join(new Member()).rti;
    raises(CouldNotOpen$FOM$.class, () -> rti.createFederationExecution("other", ($Designator$) null));
    raises(CouldNotOpen$FOM$.class,
        () -> rti.createFederationExecution("other", designator(new File("absent"))));
    raises(ErrorReading$FOM$.class,
        () -> rti.createFederationExecution("other", designator(new File("LICENSE"))));
  }

  @Override
  $Designator$ fom() {
    // #if 2010
    return url;
    // #else
    return url.toString();
    // #end
  }

  private static void serveOnce(ServerSocket server) {
    try (Socket client = server.accept()) {
      server.close();
      BufferedReader request = new BufferedReader(new InputStreamReader(client.getInputStream(), "US-ASCII"));
      while (!request.readLine().isEmpty()) {
        // The request ends with an empty line.
      }
      client.getOutputStream().write("HTTP/1.0 200 OK\r\n\r\n".getBytes("US-ASCII"));
      Files.copy(FOM.toPath(), client.getOutputStream());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
