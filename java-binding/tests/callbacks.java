// Batches, exceptions and threads of callbacks.
// #editions 2010 2025

package partita.tests.$edition$;

import static partita.tests.Check.*;

import hla.$edition$.*;
import hla.$edition$.exceptions.*;
import hla.$edition$.time.*;
import java.io.File;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

@SuppressWarnings("rawtypes")
public final class CallbackTests extends Federation {
  /** Far enough into a burst for the batches to have grown. */
  private static final int MIDDLE = 100;
  private static final int END = 300;

  private File fom = FOM;

  private interface Step {
    void take(Member member) throws Exception;
  }

  public void aBurstArrivesWholeAndInOrder() throws Exception {
    Member receiver = burstInterruptedBy(member -> {});
    equal(false, receiver.evokeAll());
    equal(upTo(END), receiver.notes);
  }

  public void evokeCallbackDeliversOne() throws Exception {
    Member receiver = burstInterruptedBy(member -> {});
    for (int count = 1; count <= END; count++) {
      equal(count < END, receiver.rti.evokeCallback(0));
      equal(count, receiver.notes.size());
    }
  }

  public void unsubscribingInACallbackStopsTheRestOfItsBatch() throws Exception {
    Member receiver = burstInterruptedBy(member -> member.rti.unsubscribeInteractionClass(member.note));
    receiver.evokeAll();
    equal(upTo(MIDDLE + 1), receiver.notes);
  }

  public void unsubscribingOnAnotherThreadStopsTheRestOfTheBatch() throws Exception {
    Member receiver = burstInterruptedBy(member -> {
      FutureTask<Object> task = new FutureTask<>(() -> {
        member.rti.unsubscribeInteractionClass(member.note);
        return null;
      });
      new Thread(task).start();
      task.get();
    });
    receiver.evokeAll();
    equal(upTo(MIDDLE + 1), receiver.notes);
  }

  public void disablingCallbacksKeepsTheRestOfTheBatch() throws Exception {
    Member receiver = burstInterruptedBy(member -> member.rti.disableCallbacks());
    receiver.evokeAll();
    equal(upTo(MIDDLE + 1), receiver.notes);
    receiver.rti.enableCallbacks();
    receiver.evokeAll();
    equal(upTo(END), receiver.notes);
  }

  public void theMaximumTimeEndsABatch() throws Exception {
    double maximum = 0.2;
    Member receiver = burstInterruptedBy(member -> {
      long end = System.nanoTime() + (long) (maximum * 1e9);
      while (System.nanoTime() - end <= 0) {
        member.roundTrip();
      }
    });
    while (receiver.notes.size() <= MIDDLE) {
      equal(true, receiver.rti.evokeMultipleCallbacks(0, maximum));
    }
    equal(upTo(MIDDLE + 1), receiver.notes);
  }

  public void anExceptionReachesTheEvokerAndLosesNothing() throws Exception {
    for (Exception thrown :
        new Exception[] {new IllegalStateException("mine"), new FederateInternalError("mine")}) {
      Member receiver = burstInterruptedBy(member -> { throw thrown; });
      equal(thrown, raises(RTIinternalError.class, receiver::evokeAll).getCause());
      equal(upTo(MIDDLE + 1), receiver.notes);
      receiver.evokeAll();
      equal(upTo(END), receiver.notes);
    }
  }

  public void anErrorPassesThroughAsItIs() throws Exception {
    Member receiver = burstInterruptedBy(member -> { throw new StackOverflowError(); });
    raises(StackOverflowError.class, receiver::evokeAll);
    receiver.evokeAll();
    equal(upTo(END), receiver.notes);
  }

  public void aCallbackMayEvokeOnAnotherAmbassador() throws Exception {
    Member inner = join(new Member());
    Member outer = burstInterruptedBy(member -> {
      raises(CallNotAllowedFromWithinCallback.class, member::evokeAll);
      inner.roundTrip();
      inner.evokeAll();
    });
    outer.evokeAll();
    equal(upTo(END), outer.notes);
    equal(upTo(END), inner.notes);
  }

  public void aDiscoveryTakesEffectNoSoonerThanItsCallback() throws Exception {
    ObjectInstanceHandle[] object = {null};
    Member receiver = join(new Member() {
      @Override
      void onNumber(int number) {
        if (number < END) {
          raises(ObjectInstanceNotKnown.class, () -> rti.getObjectInstanceName(object[0]));
        }
      }
    });
    Member sender = join(new Member());
    ObjectClassHandle unit = sender.rti.getObjectClassHandle("Unit");
    receiver.rti.subscribeObjectClassAttributes(unit, sender.attributes(unit, "Name"));
    sender.rti.publishObjectClassAttributes(unit, sender.attributes(unit, "Name"));
    sender.sendNumbers(0, END, receiver);
    object[0] = sender.rti.registerObjectInstance(unit);
    sender.sendNumbers(END, 2 * END, receiver);
    receiver.evokeAll();
    equal(upTo(2 * END), receiver.notes);
    equal(unit, receiver.rti.getKnownObjectClassHandle(object[0]));
  }

  public void immediateCallbacksSurviveAnExceptionOnADaemonThread() throws Exception {
    BlockingQueue<Object> seen = new LinkedBlockingQueue<>();
    RuntimeException mine = new IllegalStateException("mine");
    Member receiver = join(new Member() {
      @Override
      void onNumber(int number) {
        if (number == MIDDLE) {
          Thread.currentThread().setUncaughtExceptionHandler((thread, thrown) -> seen.add(thrown));
          throw mine;
        } else if (number == END - 1) {
          seen.add(Thread.currentThread());
        }
      }
    }, CallbackModel.HLA_IMMEDIATE);
    join(new Member()).sendNumbers(0, END, receiver);
    equal(mine, seen.take());
    Thread thread = (Thread) seen.take();
    equal(upTo(END), receiver.notes);
    that(thread.isDaemon(), "the callback thread is a daemon");
    equal(Thread.currentThread().getContextClassLoader(), thread.getContextClassLoader());
    receiver.rti.resignFederationExecution(ResignAction.NO_ACTION);
    receiver.rti.disconnect();
    that(!thread.isAlive(), "disconnecting ends the callback thread");
    join(receiver);
  }

  public void valuesOfEverySizeArrive() throws Exception {
    List<byte[]> received = new ArrayList<>();
    Member receiver = join(new Member() {
      @Override
      void onValue(byte[] value, byte[] tag) {
        Collections.addAll(received, value, tag);
      }
    });
    Member sender = join(new Member());
    Random random = new Random(1);
    for (int size : new int[] {0, 1, 7, 8, 9, 4050, 4096, 70_000, 40 << 20, 3}) {
      byte[][] sent = {new byte[size], new byte[size % 5000]};
      random.nextBytes(sent[0]);
      random.nextBytes(sent[1]);
      sender.send(sent[0], sent[1]);
      receiver.evokeUntil(() -> !received.isEmpty());
      that(Arrays.deepEquals(sent, received.toArray()), size + " bytes arrive as they were sent");
      received.clear();
    }
  }

  public void manyThreadsMaySendAtOnce() throws Exception {
    Member receiver = join(new Member());
    Member sender = join(new Member());
    List<Callable<Object>> tasks = new ArrayList<>();
    IntStream.range(0, 4).forEach(part -> tasks.add(() -> {
      sender.sendNumbers(part * END, (part + 1) * END, receiver);
      return null;
    }));
    ExecutorService threads = Executors.newFixedThreadPool(tasks.size());
    for (Future<Object> done : threads.invokeAll(tasks)) {
      done.get();
    }
    threads.shutdown();
    receiver.evokeAll();
    equal(upTo(4 * END), receiver.notes.stream().sorted().collect(Collectors.toList()));
  }

  // #if 2010
  public void aTimestampedMessageReachesTheOverloadThatIsOverridden() throws Exception {
    List<Object> times = new ArrayList<>();
    Member receiver = join(new Member() {
      @Override
      public void receiveInteraction(InteractionClassHandle interaction, ParameterHandleValueMap values,
          byte[] tag, OrderType sent, TransportationTypeHandle transportation, LogicalTime time,
          OrderType received, SupplementalReceiveInfo info) {
        times.add(time);
      }
    });
    Member sender = join(new Member());
    HLAinteger64TimeFactory clock = (HLAinteger64TimeFactory) sender.rti.getTimeFactory();
    InteractionClassHandle signal = sender.rti.getInteractionClassHandle("Signal");
    receiver.rti.subscribeInteractionClass(signal);
    sender.rti.publishInteractionClass(signal);
    sender.rti.enableTimeRegulation(clock.makeEpsilon());
    sender.roundTrip();
    sender.evokeAll();
    that(sender.rti.sendInteraction(signal, null, null, clock.makeTime(5)).retractionHandleIsValid,
        "the message can be retracted");
    receiver.evokeUntil(() -> !times.isEmpty());
    equal(Collections.singletonList(clock.makeTime(5)), times);
  }

  public void theProducerIsConveyedWhereTheFomLeavesItOpen() throws Exception {
    fom = File.createTempFile("open", ".xml");
    fom.deleteOnExit();
    List<String> lines = Files.readAllLines(FOM.toPath(), StandardCharsets.UTF_8);
    that(lines.removeIf(line -> line.contains("conveyProducingFederate")), "the usual FOM sets the switch");
    Files.write(fom.toPath(), lines);
    List<Object> seen = new ArrayList<>();
    Member asks = join(new Member() {
      @Override
      public void discoverObjectInstance(
          ObjectInstanceHandle object, ObjectClassHandle objectClass, String name, FederateHandle producer) {
        seen.add(producer);
      }
    });
    Member doesNotAsk = join(new Member() {
      @Override
      public void discoverObjectInstance(
          ObjectInstanceHandle object, ObjectClassHandle objectClass, String name) {
        seen.add(object);
      }
    });
    Member owner = join(new Member());
    ObjectClassHandle unit = owner.rti.getObjectClassHandle("Unit");
    owner.rti.publishObjectClassAttributes(unit, owner.attributes(unit, "Name"));
    ObjectInstanceHandle object = owner.rti.registerObjectInstance(unit);
    for (Member member : Arrays.asList(asks, doesNotAsk)) {
      int before = seen.size();
      member.rti.subscribeObjectClassAttributes(unit, owner.attributes(unit, "Name"));
      member.evokeUntil(() -> seen.size() > before);
    }
    equal(Arrays.asList(owner.handle, object), seen);
  }
  // #end

  @Override
  $Designator$ fom() throws Exception {
    return designator(fom);
  }

  /** A federate with a burst of numbers in its queue, which takes the step at the middle one. */
  private Member burstInterruptedBy(Step step) throws Exception {
    Member receiver = join(new Member() {
      @Override
      void onNumber(int number) throws Exception {
        if (number == MIDDLE) {
          step.take(this);
        }
      }
    });
    join(new Member()).sendNumbers(0, END, receiver);
    return receiver;
  }

  private static List<Integer> upTo(int end) {
    return IntStream.range(0, end).boxed().collect(Collectors.toList());
  }
}
