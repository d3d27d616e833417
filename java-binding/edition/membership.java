// Joining and resigning, in the editions that have no service for connecting.
// #editions 1998 2000

package partita.$edition$;

import static partita.$edition$.Arguments.*;

import hla.$edition$.*;
import partita.jni.*;

/** Has a federate ambassador and time classes from joining until resigning. */
public abstract class Connection
    // #if 1998
    implements hla.rti.jlc.RTIambassadorEx
        // #else
    implements RTIambassador
// #end
{
  final Peer peer;
  final Results results = new Results(this);
  volatile OwnTime time = OwnTime.standard();
  private final Receiver receiver;
  /** The federate named no time classes when it joined, so its first time argument does. */
  private boolean takesAnyTimeClass;

  /** The link opens later, with the first service that needs it. */
  Connection() throws Failure {
    peer = new Peer($Year$);
    receiver = new Receiver(peer);
    try (Request request = Request.of(Services.Connect)) {
      put(request, false);
      put(request, "");
      put(request, "");
      put(request, "");
      put(request, NONE);
      put(request, false);
      peer.send(request, receiver);
    }
  }

  final $Federate$ join(String federateType, String federationName, FederateAmbassador federate,
      MobileFederateServices services) throws RTIexception {
    Dispatcher dispatcher = new Dispatcher(results, required(federate, "federateAmbassador"));
    try (Request request = Request.of(Native.service("JoinFederationExecution"))) {
      put(request, NONE);
      put(request, required(federateType, "federateType"));
      put(request, nonEmpty(federationName, "federationName"));
      put(request, EMPTY);
      if (!isJoined()) {
        takesAnyTimeClass = services == null;
        use(services == null ? OwnTime.configured() : new OwnTime(services));
        receiver.aimAt(dispatcher);
      }
      peer.send(request);
      return results.readFederateHandle(request);
    } catch (Failure failure) {
      throw Exceptions.of(failure);
    } finally {
      releaseUnlessJoined();
    }
  }

  final void resign($Resigning$ action) throws RTIexception {
    try (Request request = Request.of(Native.service("ResignFederationExecution"))) {
      // #if 1998
      put(request, ordinalOfResignAction(action));
      // #else
      put(request, required(action, "resignAction"));
      // #end
      peer.send(request);
    } catch (Failure failure) {
      throw Exceptions.of(failure);
    } finally {
      releaseUnlessJoined();
    }
  }

  // #each timeValues
  /** The encoding of another class would be taken for a different time. */
  final $Base$ ofTimeClass($Base$ value, String parameter) throws Failure, RTIexception {
    if (!time.$kind$Class.isInstance(value)) {
      adoptClassOf(value, parameter, "$Invalid$");
    }
    return value;
  }

  // #end
  final String timeImplementation() throws FederateNotExecutionMember {
    try (Request request = Request.of(Services.GetTimeImplementationName)) {
      peer.send(request);
      return request.getString();
    } catch (Failure failure) {
      throw new FederateNotExecutionMember(failure.getMessage());
    }
  }

  private synchronized void adoptClassOf(Object value, String parameter, String exception)
      throws Failure, RTIexception {
    if (time.timeClass.isInstance(value) || time.intervalClass.isInstance(value)) {
      return;
    } else if (!isJoined()) {
      throw new Failure("FederateNotExecutionMember", "the federate has not joined a federation execution");
    } else if (value == null) {
      throw new Failure(exception, "the " + parameter + " is null");
    }
    String given = "the " + parameter + " is a " + value.getClass().getName();
    if (!takesAnyTimeClass) {
      throw new Failure(exception, given + ", but the federate's times are of " + time.timeClass.getName());
    }
    try {
      use(OwnTime.beside(value.getClass()));
    } catch (ReflectiveOperationException cause) {
      throw new Failure(exception, given + ", whose factories must be passed when joining (" + cause + ")");
    }
    takesAnyTimeClass = false;
  }

  private void use(OwnTime classes) throws Failure, RTIexception {
    classes.announce(peer);
    time = classes;
  }

  /**
   * Nothing disconnects in this edition, so an ambassador that is not joined is left to the garbage
   * collector.
   */
  private void releaseUnlessJoined() {
    if (!isJoined()) {
      receiver.aimAt(null);
    }
  }

  private boolean isJoined() {
    try {
      timeImplementation();
      return true;
    } catch (FederateNotExecutionMember unjoined) {
      return false;
    }
  }
}
