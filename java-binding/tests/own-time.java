// A time type that is written in Java.
// #editions 2010 2025

package partita.tests.$edition$;

import static partita.tests.Check.*;

import hla.$edition$.*;
import hla.$edition$.exceptions.*;
import hla.$edition$.time.*;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.*;
import java.util.*;

@SuppressWarnings("rawtypes")
public final class OwnTimeTests extends Federation {
  private final List<Object> events = new ArrayList<>();

  public void itOrdersMessagesAndGrantsInProcess() throws Exception {
    Member sender = connected("inproc");
    Member receiver = connected("inproc");
    sender.rti.createFederationExecution(name, new $Designator$[] {fom()}, "Tally");
    for (Member member : Arrays.asList(sender, receiver)) {
      member.rti.joinFederationExecution("tester", name);
      member.declare();
    }
    sender.rti.changeInteractionOrderType(sender.note, OrderType.TIMESTAMP);
    raises(InvalidLookahead.class, () -> sender.rti.enableTimeRegulation(new TallyInterval(-1)));
    sender.rti.enableTimeRegulation(new TallyInterval(2));
    sender.evokeUntil(() -> events.size() == 1);
    receiver.rti.enableTimeConstrained();
    receiver.evokeUntil(() -> events.size() == 2);

    ParameterHandleValueMap none = sender.rti.getParameterHandleValueMapFactory().create(0);
    equal("the timestamp is 1, but it must be at least 2",
        raises(
            InvalidLogicalTime.class, () -> sender.rti.sendInteraction(sender.note, none, null, new Tally(1)))
            .getMessage());
    sender.rti.sendInteraction(sender.note, none, null, new Tally(100));
    sender.rti.sendInteraction(sender.note, none, null, new Tally(9));
    sender.rti.timeAdvanceRequest(new Tally(Long.MAX_VALUE));
    for (int grants = 3; grants <= 4; grants++) {
      int expected = grants;
      receiver.rti.nextMessageRequest(new Tally(1000));
      receiver.evokeUntil(() -> events.size() == expected);
    }
    equal(Arrays.asList(new Tally(0), new Tally(0), new Tally(9), new Tally(100)), events);
    equal(TallyFactory.class, receiver.rti.getTimeFactory().getClass());
    for (Member member : Arrays.asList(sender, receiver)) {
      member.rti.resignFederationExecution(ResignAction.NO_ACTION);
      member.rti.disconnect();
    }
  }

  public void aServerThatLacksItSaysWhatToDo() throws Exception {
    Member member = connected("local");
    String message = raises(CouldNotCreateLogicalTimeFactory.class,
        () -> member.rti.createFederationExecution(name, new $Designator$[] {fom()}, "Tally"))
                         .getMessage();
    that(message.contains("inproc"), message + " names the way out");
    member.rti.disconnect();
  }

  /** Only the thread that connects can find the type, as in a plug-in. */
  private Member connected(String address) throws Exception {
    Count.isText = true;
    Path directory = Files.createTempDirectory(Paths.get(System.getenv("PARTITA_CACHE_DIR")), "services");
    Path list = Files.createDirectories(directory.resolve("META-INF/services"))
                    .resolve(LogicalTimeFactory.class.getName());
    Files.write(list, Collections.singleton(TallyFactory.class.getName()));
    Member member = new Member() {
      @Override
      public void timeRegulationEnabled($Time$ time) {
        events.add(time);
      }

      @Override
      public void timeConstrainedEnabled($Time$ time) {
        events.add(time);
      }

      @Override
      public void timeAdvanceGrant($Time$ time) {
        events.add(time);
      }
    };
    ClassLoader usual = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader plugIn = new URLClassLoader(new URL[] {directory.toUri().toURL()})) {
      Thread.currentThread().setContextClassLoader(plugIn);
      // #if 2010
      member.rti.connect(member, CallbackModel.HLA_EVOKED, address);
      // #else
      member.rti.connect(
          member, CallbackModel.HLA_EVOKED, RtiConfiguration.createConfiguration().withRtiAddress(address));
      // #end
    } finally {
      Thread.currentThread().setContextClassLoader(usual);
    }
    return member;
  }
}
