// Connecting, in the editions that have a service for it.
// #editions 2010 2025

package partita.$edition$;

import static partita.$edition$.Arguments.*;

import hla.$edition$.*;
import hla.$edition$.exceptions.*;
import hla.$edition$.time.*;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import partita.jni.*;

/** Connects, and finds the time implementation. */
@SuppressWarnings("rawtypes")
public abstract class Connection implements RTIambassador {
  final Peer peer;
  final Results results = new Results(this);
  /** Found by the thread that connected, whose class loader a callback's may not be. */
  private final Map<String, $TimeFactory$> timeFactories = new ConcurrentHashMap<>();

  Connection() throws Failure {
    peer = new Peer($Year$);
  }

  // #if 2010
  final void open(FederateAmbassador federate, CallbackModel model, String settings) throws RTIexception {
    Receiver receiver = receiver(federate, model);
    try (Request request = Request.of(Services.Connect)) {
      findTimeFactories();
      put(request, model == CallbackModel.HLA_IMMEDIATE);
      put(request, "");
      put(request, settings);
      put(request, "");
      put(request, NONE);
      // Of such a federate, the dispatcher can tell whether it would miss a discovery that has a producer.
      put(request, federate instanceof NullFederateAmbassador);
      peer.send(request, receiver);
    } catch (Failure failure) {
      throw Exceptions.of(failure);
    }
  }
  // #else
  final ConfigurationResult open(FederateAmbassador federate, CallbackModel model,
      RtiConfiguration configuration, hla.$edition$.auth.Credentials credentials) throws RTIexception {
    Receiver receiver = receiver(federate, model);
    RtiConfiguration given = configuration == null ? RtiConfiguration.createConfiguration() : configuration;
    try (Request request = Request.of(Services.Connect)) {
      findTimeFactories();
      put(request, model == CallbackModel.HLA_IMMEDIATE);
      put(request, given.configurationName());
      put(request, given.rtiAddress());
      put(request, given.additionalSettings());
      put(request, credentials != null);
      if (credentials != null) {
        put(request, credentials.getType());
        put(request, credentials.getData());
      }
      put(request, false);
      peer.send(request, receiver);
      return new ConfigurationResult(request.getBoolean(), request.getBoolean(),
          AdditionalSettingsResultCode.values()[request.getInt()], request.getString());
    } catch (Failure failure) {
      throw Exceptions.of(failure);
    }
  }
  // #end

  @Override
  public $TimeFactory$ getTimeFactory() throws FederateNotExecutionMember, NotConnected {
    return timeFactories.get(timeImplementation());
  }

  private void findTimeFactories() throws Failure {
    for ($TimeFactory$ factory : LogicalTimeFactoryFactory.getAvailableLogicalTimeFactories()) {
      String name = factory.getName();
      timeFactories.put(name, factory);
      if (!name.equals(HLAfloat64TimeFactory.NAME) && !name.equals(HLAinteger64TimeFactory.NAME)) {
        new OwnTime(factory).add(peer, name);
      }
    }
  }

  private Receiver receiver(FederateAmbassador federate, CallbackModel model) {
    required(model, "callbackModel");
    return new Receiver(peer).aimAt(new Dispatcher(results, required(federate, "federateAmbassador")));
  }

  final String timeImplementation() throws FederateNotExecutionMember, NotConnected {
    try (Request request = Request.of(Services.GetTimeImplementationName)) {
      peer.send(request);
      return request.getString();
    } catch (Failure failure) {
      if (failure.name.equals("NotConnected")) {
        throw new NotConnected(failure.getMessage());
      }
      throw new FederateNotExecutionMember(failure.getMessage());
    }
  }
}
