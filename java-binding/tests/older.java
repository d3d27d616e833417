// What the two editions before 2010 have in common.
// #editions 1998 2000

package partita.tests.$edition$;

import static partita.tests.Check.*;

import hla.$edition$.*;
import hla.$edition$.jlc.*;
import java.io.File;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.nio.file.*;
import java.util.*;
import java.util.function.BooleanSupplier;
import partita.$edition$.Float64Time;
import partita.$edition$.Float64TimeInterval;
import partita.tests.Check;

public final class AllTests {
  private AllTests() {}

  public static void main(String[] arguments) throws Exception {
    Check.runAll(MembershipTests.class, OwnTimeTests.class, EditionTests.class);
  }
}

/** A federation execution of its own for each test, which a passer-by creates. */
abstract class Federation implements Check.Fixture {
  static final MobileFederateServices TALLIES =
      new MobileFederateServices(new TallyFactory(), new DeclaredIntervalFactory());

  String name = "test-" + UUID.randomUUID();
  private final List<Member> members = new ArrayList<>();

  static URL fom() throws Exception {
    // #if 1998
    return new File("rti-core/tests/models/harbour.fed").toURI().toURL();
    // #else
    return new File("rti-core/tests/models/harbour-2000.xml").toURI().toURL();
    // #end
  }

  Member join(MobileFederateServices services) throws Exception {
    if (members.isEmpty()) {
      new Member().rti.createFederationExecution(name, fom());
    }
    Member member = new Member();
    member.rti.joinFederationExecution("tester", name, member, services);
    members.add(member);
    member.declare();
    return member;
  }

  @Override
  public void tearDown() throws Exception {
    for (Member member : members) {
      member.resign();
    }
  }
}

public final class MembershipTests extends Federation {
  public void aMessageArrivesWithItsValueAndTag() throws Exception {
    Member sender = join(null);
    Member receiver = join(null);
    sender.send("ahoy", null);
    equal("ahoy with the tag 7 at null", receiver.next());
  }

  public void aJoinThatFailsKeepsTheFederateAmbassador() throws Exception {
    Member sender = join(null);
    Member receiver = join(null);
    raises(FederateAlreadyExecutionMember.class,
        () -> receiver.rti.joinFederationExecution("twice", name, new Member(), TALLIES));
    sender.send("still", null);
    equal("still with the tag 7 at null", receiver.next());
  }

  public void anExceptionOfACallbackLeavesTheAmbassadorUsable() throws Exception {
    Member sender = join(null);
    Member receiver = join(null);
    sender.send("throw", null);
    sender.send("after", null);
    equal(IllegalStateException.class, raises(RTIinternalError.class, receiver::next).getCause().getClass());
    equal("after with the tag 7 at null", receiver.next());
  }

  public void badArgumentsGetThisEditionsExceptions() throws Exception {
    RTIambassador rti = new Member().rti;
    raises(FederateNotExecutionMember.class, () -> rti.getObjectClassHandle("Vessel"));
    raises(FederateNotExecutionMember.class, () -> rti.timeAdvanceRequest(new Tally(1)));
    raises(CouldNotOpen$FOM$.class, () -> rti.createFederationExecution(name, null));
    raises(ErrorReading$FOM$.class,
        () -> rti.createFederationExecution(name, new File("LICENSE").toURI().toURL()));
    raises(FederationExecutionDoesNotExist.class,
        () -> rti.joinFederationExecution("lost", name, new Member(), null));
    Member member = join(null);
    raises(NameNotFound.class, () -> member.rti.getObjectClassHandle(null));
    raises(InvalidLookahead.class, () -> member.regulate(null));
  }

  public void onlyAJoinedAmbassadorIsKeptFromTheGarbageCollector() throws Exception {
    Member stayer = join(null);
    Member leaver = new Member();
    leaver.rti.joinFederationExecution("leaver", name, leaver, null);
    WeakReference<Member> weak = new WeakReference<>(leaver);
    leaver = null;
    System.gc();
    weak.get().resign();
    while (weak.get() != null) {
      System.gc();
    }
    stayer.send("alone", null);
  }

  public void anotherVendorsFactoryIsStoodInFor() throws Exception {
    equal("Partita", RtiFactoryFactory.getRtiFactory("com.example.AbsentFactory").RtiName());
    raises(RTIinternalError.class, () -> RtiFactoryFactory.getRtiFactory("java.lang.String"));
    Path home = Files.createTempDirectory(Paths.get(System.getenv("PARTITA_CACHE_DIR")), "home");
    for (String list : Arrays.asList("RTI-list.properties", "RTI1516-list.properties")) {
      Files.write(
          home.resolve(list), Arrays.asList("Default=1", "1.name=Former", "1.factory=com.example.Former"));
    }
    String usual = System.setProperty("user.home", home.toString());
    equal("Partita", RtiFactoryFactory.getRtiFactory().RtiName());
    equal("{Former=com.example.Former, Partita=partita.$edition$.PartitaRtiFactory}",
        RtiFactoryFactory.getAvailableRtis().toString());
    System.setProperty("user.home", usual);
  }
}

public final class OwnTimeTests extends Federation {
  public void anIntegerClassAndAFloatClassShareAFederation() throws Exception {
    Count.isText = false;
    Member sender = join(TALLIES);
    exchange(sender, join(null), new Float64Time(0), new Float64Time(9), new Float64Time(100));
  }

  public void theFirstArgumentNamesTheClassIfJoiningDidNot() throws Exception {
    Count.isText = false;
    Member member = join(null);
    member.regulate(new TallyInterval(2));
    equal(new Tally(0), member.next());
    member.rti.timeAdvanceRequest(new Tally(5));
    equal(new Tally(5), member.next());
    equal(new TallyInterval(2), member.rti.queryLookahead());
    raises(InvalidLookahead.class, () -> member.rti.modifyLookahead(new Float64TimeInterval(3)));
  }

  public void aPropertyNamesTheClassFromTheStart() throws Exception {
    Count.isText = false;
    System.setProperty("partita.timeClass", Tally.class.getName());
    Member member = join(null);
    System.clearProperty("partita.timeClass");
    member.rti.enableTimeConstrained();
    equal(new Tally(0), member.next());
  }

  public void anUnknownEncodingWorksInProcess() throws Exception {
    Count.isText = true;
    name = "thread:///" + name;
    Member sender = join(TALLIES);
    exchange(sender, join(TALLIES), new Tally(0), new Tally(9), new Tally(100));
  }

  public void aServerThatLacksItSaysWhatToDo() {
    Count.isText = true;
    String message = raises(RTIinternalError.class, () -> join(TALLIES)).getMessage();
    that(message.contains("inproc"), message + " names the way out");
  }

  private static void exchange(Member sender, Member receiver, LogicalTime... received) throws Exception {
    sender.regulate(new TallyInterval(2));
    equal(new Tally(0), sender.next());
    receiver.rti.enableTimeConstrained();
    equal(received[0], receiver.next());
    sender.send("second", new Tally(100));
    sender.send("first", new Tally(9));
    sender.rti.timeAdvanceRequest(new Tally(Long.MAX_VALUE));
    receiver.rti.timeAdvanceRequest(received[2]);
    equal("first with the tag 7 at " + received[1], receiver.next());
    equal("second with the tag 7 at " + received[2], receiver.next());
    equal(received[2], receiver.next());
  }
}

/** A federate that exchanges hails, and records its callbacks. It overrides no overload that it need not. */
class Member extends NullFederateAmbassador {
  static final byte[] TAG = {7};

  final RtiFactory factory = RtiFactoryFactory.getRtiFactory();
  final Queue<Object> events = new ArrayDeque<>();
  // #if 1998
  final RTIambassadorEx rti = factory.createRtiAmbassador();
  int hail;
  int text;
  Region sentRegion;
  // #else
  final RTIambassador rti = factory.getRtiAmbassador();
  InteractionClassHandle hail;
  ParameterHandle text;
  // #end

  Member() throws RTIexception {}

  Object next() throws RTIexception {
    while (events.isEmpty()) {
      // #if 1998
      rti.tick();
      // #else
      rti.evokeCallback(0.1);
      // #end
    }
    return events.remove();
  }

  void resign() throws RTIexception {
    rti.resignFederationExecution(ResignAction.DELETE_OBJECTS);
  }

  void send(String value, LogicalTime time) throws RTIexception {
    if (time == null) {
      rti.sendInteraction(hail, parameters(value), TAG);
    } else {
      rti.sendInteraction(hail, parameters(value), TAG, time);
    }
  }

  @Override
  public void timeRegulationEnabled(LogicalTime time) {
    events.add(time);
  }

  @Override
  public void timeConstrainedEnabled(LogicalTime time) {
    events.add(time);
  }

  @Override
  public void timeAdvanceGrant(LogicalTime time) {
    events.add(time);
  }

  private void record(byte[] value, byte[] tag, LogicalTime time) {
    if (new String(value).equals("throw")) {
      throw new IllegalStateException("as asked");
    }
    events.add(new String(value) + " with the tag " + tag[0] + " at " + time);
  }

  void declare() throws RTIexception {
    hail = rti.getInteractionClassHandle("Signal.Mayday");
    rti.publishInteractionClass(hail);
    rti.subscribeInteractionClass(hail);
    // #if 1998
    text = rti.getParameterHandle("Text", hail);
    rti.changeInteractionOrderType(hail, rti.getOrderingHandle("timestamp"));
    // #else
    text = rti.getParameterHandle(hail, "Text");
    rti.changeInteractionOrderType(hail, OrderType.TIMESTAMP);
    // #end
  }

  // #if 1998
  void regulate(LogicalTimeInterval lookahead) throws RTIexception {
    rti.enableTimeRegulation(
        lookahead instanceof TallyInterval ? new Tally(0) : new Float64Time(0), lookahead);
  }

  SuppliedParameters parameters(String value) {
    SuppliedParameters parameters = factory.createSuppliedParameters();
    parameters.add(text, value.getBytes());
    return parameters;
  }

  @Override
  public void receiveInteraction(int interaction, ReceivedInteraction received, byte[] tag) {
    receiveInteraction(interaction, received, tag, null, null);
  }

  @Override
  public void receiveInteraction(int interaction, ReceivedInteraction received, byte[] tag, LogicalTime time,
      EventRetractionHandle retraction) {
    try {
      equal(text, received.getParameterHandle(0));
      equal(time == null ? "receive" : "timestamp", rti.getOrderingName(received.getOrderType()));
      sentRegion = received.getRegion();
      record(received.getValue(0), tag, time);
    } catch (RTIexception unexpected) {
      throw new AssertionError(unexpected);
    }
  }
  // #else
  void regulate(LogicalTimeInterval lookahead) throws RTIexception {
    rti.enableTimeRegulation(lookahead);
  }

  ParameterHandleValueMap parameters(String value) throws RTIexception {
    ParameterHandleValueMap parameters = rti.getParameterHandleValueMapFactory().create(1);
    parameters.put(text, value.getBytes());
    return parameters;
  }

  @Override
  public void receiveInteraction(InteractionClassHandle interaction, ParameterHandleValueMap values,
      byte[] tag, OrderType sent, TransportationType transportation) {
    record(values.get(text), tag, null);
  }

  @Override
  public void receiveInteraction(InteractionClassHandle interaction, ParameterHandleValueMap values,
      byte[] tag, OrderType sent, TransportationType transportation, LogicalTime time, OrderType received) {
    equal(OrderType.TIMESTAMP, received);
    record(values.get(text), tag, time);
  }
  // #end
}
