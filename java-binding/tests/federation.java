// The list of suites, and the federation in which their tests play.
// #editions 2010 2025

package partita.tests.$edition$;

import hla.$edition$.*;
import hla.$edition$.exceptions.*;
import hla.$edition$.time.*;
import java.io.File;
import java.net.URL;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import partita.tests.Check;

public final class AllTests {
  private AllTests() {}

  public static void main(String[] arguments) throws Exception {
    ExchangeTests.program = arguments[0] + "-$Year$";
    Check.runAll(EncodingTests.class, TimeTests.class, FactoryTests.class, ArgumentTests.class,
        CallbackTests.class, OwnTimeTests.class, ModuleTests.class, ProcessTests.class, ExchangeTests.class);
  }
}

/** A federation execution of its own for each test. */
abstract class Federation implements Check.Fixture {
  static final File FOM = new File("conformance/fom/Exercise.xml");

  final String name = "test-" + UUID.randomUUID();
  private final Set<Member> members = new LinkedHashSet<>();

  static $Designator$ designator(File file) throws Exception {
    // #if 2010
    return file.toURI().toURL();
    // #else
    return file.getPath();
    // #end
  }

  <M extends Member> M join(M member) throws Exception {
    return join(member, CallbackModel.HLA_EVOKED);
  }

  <M extends Member> M join(M member, CallbackModel model) throws Exception {
    member.rti.connect(member, model);
    if (members.isEmpty()) {
      member.rti.createFederationExecution(name, new $Designator$[] {fom()}, HLAinteger64TimeFactory.NAME);
    }
    members.add(member);
    member.handle = member.rti.joinFederationExecution("tester", name);
    member.declare();
    return member;
  }

  $Designator$ fom() throws Exception {
    return designator(FOM);
  }

  @Override
  public void tearDown() throws Exception {
    for (Member member : members) {
      member.rti.resignFederationExecution(ResignAction.CANCEL_THEN_DELETE_THEN_DIVEST);
      member.rti.disconnect();
    }
  }
}

/** A federate that sends and records notes. It overrides only the overloads that every RTI's federates do. */
@SuppressWarnings("rawtypes")
class Member extends NullFederateAmbassador {
  final RTIambassador rti = RtiFactoryFactory.getRtiFactory().getRtiAmbassador();
  final List<Integer> notes = new CopyOnWriteArrayList<>();
  FederateHandle handle;
  InteractionClassHandle note;
  ParameterHandle text;

  Member() throws RTIexception {}

  void declare() throws RTIexception {
    note = rti.getInteractionClassHandle("Note");
    text = rti.getParameterHandle(note, "Text");
    rti.publishInteractionClass(note);
    rti.subscribeInteractionClass(note);
  }

  void send(byte[] value, byte[] tag) throws RTIexception {
    ParameterHandleValueMap values = rti.getParameterHandleValueMapFactory().create(1);
    values.put(text, value);
    rti.sendInteraction(note, values, tag);
  }

  /** Sends the numbers in the range, and returns once the receiver has them all in its queue. */
  void sendNumbers(int first, int end, Member receiver) throws RTIexception {
    for (int number = first; number < end; number++) {
      send(ByteBuffer.allocate(4).putInt(number).array(), null);
    }
    roundTrip();
    receiver.roundTrip();
  }

  /** Only the server knows that there is no such federate, and it answers after all that came before. */
  void roundTrip() {
    Check.raises(NameNotFound.class, () -> rti.getFederateHandle("nobody"));
  }

  void evokeUntil(BooleanSupplier condition) throws RTIexception {
    while (!condition.getAsBoolean()) {
      rti.evokeCallback(0.1);
    }
  }

  boolean evokeAll() throws RTIexception {
    return rti.evokeMultipleCallbacks(0, 60);
  }

  AttributeHandleSet attributes(ObjectClassHandle objectClass, String name) throws RTIexception {
    AttributeHandleSet attributes = rti.getAttributeHandleSetFactory().create();
    attributes.add(rti.getAttributeHandle(objectClass, name));
    return attributes;
  }

  void onValue(byte[] value, byte[] tag) throws Exception {
    int number = ByteBuffer.wrap(value).getInt();
    notes.add(number);
    onNumber(number);
  }

  void onNumber(int number) throws Exception {}

  // #if 2010
  @Override
  public void receiveInteraction(InteractionClassHandle interaction, ParameterHandleValueMap values,
      byte[] tag, OrderType order, TransportationTypeHandle transportation, SupplementalReceiveInfo info)
      throws FederateInternalError {
    receive(values, tag);
  }
  // #else
  @Override
  public void receiveInteraction(InteractionClassHandle interaction, ParameterHandleValueMap values,
      byte[] tag, TransportationTypeHandle transportation, FederateHandle producer, RegionHandleSet regions)
      throws FederateInternalError {
    receive(values, tag);
  }
  // #end

  private void receive(ParameterHandleValueMap values, byte[] tag) throws FederateInternalError {
    try {
      onValue(values.get(text), tag);
    } catch (RuntimeException | FederateInternalError thrown) {
      throw thrown;
    } catch (Exception other) {
      throw new AssertionError(other);
    }
  }
}
