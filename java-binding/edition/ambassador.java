// The RTI ambassador.

package partita.$edition$;

import static partita.$edition$.Arguments.*;

import hla.$edition$.*;
import hla.$edition$.exceptions.*;
import hla.$edition$.time.*;
import java.net.URL;
import java.util.Set;
import partita.jni.*;

/** The native library's numbers for the services. It must be loaded before this class is. */
final class Services {
  // #each calls
  static final int $Call$ = Native.service("$Call$");
  // #end
  static final int Connect = Native.service("Connect");
  static final int GetTimeImplementationName = Native.service("GetTimeImplementationName");

  private Services() {}
}

/** The part of the ambassador that is more than one request. */
@SuppressWarnings("rawtypes")
public abstract class Session implements RTIambassador {
  final Peer peer;
  final Results results = new Results(this);
  private volatile $TimeFactory$ timeFactory;

  Session() throws Failure {
    peer = new Peer($Year$);
  }

  // #if 2010
  final void open(FederateAmbassador federate, CallbackModel model, String settings) throws RTIexception {
    Dispatcher dispatcher = dispatcher(federate, model);
    try (Request request = Request.of(Services.Connect)) {
      put(request, model == CallbackModel.HLA_IMMEDIATE);
      put(request, "");
      put(request, settings);
      put(request, "");
      put(request, NONE);
      // Of such a federate, the dispatcher can tell whether it would miss a discovery that has a producer.
      put(request, federate instanceof NullFederateAmbassador);
      peer.send(request, dispatcher);
    } catch (Failure failure) {
      throw Exceptions.of(failure);
    }
  }
  // #else
  final ConfigurationResult open(FederateAmbassador federate, CallbackModel model,
      RtiConfiguration configuration, hla.$edition$.auth.Credentials credentials) throws RTIexception {
    Dispatcher dispatcher = dispatcher(federate, model);
    RtiConfiguration given = configuration == null ? RtiConfiguration.createConfiguration() : configuration;
    try (Request request = Request.of(Services.Connect)) {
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
      peer.send(request, dispatcher);
      return new ConfigurationResult(request.getBoolean(), request.getBoolean(),
          AdditionalSettingsResultCode.values()[request.getInt()], request.getString());
    } catch (Failure failure) {
      throw Exceptions.of(failure);
    }
  }
  // #end

  @Override
  public $TimeFactory$ getTimeFactory() throws FederateNotExecutionMember, NotConnected {
    String name = timeImplementation();
    $TimeFactory$ factory = timeFactory;
    if (factory == null || !factory.getName().equals(name)) {
      factory = LogicalTimeFactoryFactory.getLogicalTimeFactory(name);
      timeFactory = factory;
    }
    return factory;
  }

  // #each handles
  // #if Encodable
  @Override
  public $Kind$HandleFactory get$Kind$HandleFactory() throws FederateNotExecutionMember, NotConnected {
    return whileJoined($Kind$Numbers.FACTORY);
  }

  // #end
  // #end
  // #each sets
  @Override
  public $Kind$HandleSetFactory get$Kind$HandleSetFactory() throws FederateNotExecutionMember, NotConnected {
    return whileJoined($Kind$Set.FACTORY);
  }

  // #end
  // #each maps
  @Override
  public $Kind$HandleValueMapFactory get$Kind$HandleValueMapFactory()
      throws FederateNotExecutionMember, NotConnected {
    return whileJoined($Kind$Values.FACTORY);
  }

  // #end
  @Override
  public AttributeSetRegionSetPairListFactory getAttributeSetRegionSetPairListFactory()
      throws FederateNotExecutionMember, NotConnected {
    return whileJoined(PairList.FACTORY);
  }

  @Override
  public String getHLAversion() {
    return "IEEE 1516.1-$Year$";
  }

  private Dispatcher dispatcher(FederateAmbassador federate, CallbackModel model) {
    boolean isImmediate = required(model, "callbackModel") == CallbackModel.HLA_IMMEDIATE;
    return new Dispatcher(this, required(federate, "federateAmbassador"), isImmediate);
  }

  private <T> T whileJoined(T factory) throws FederateNotExecutionMember, NotConnected {
    timeImplementation();
    return factory;
  }

  private String timeImplementation() throws FederateNotExecutionMember, NotConnected {
    try (Request request = Request.of(Services.GetTimeImplementationName)) {
      peer.send(request, null);
      return request.getString();
    } catch (Failure failure) {
      if (failure.name.equals("NotConnected")) {
        throw new NotConnected(failure.getMessage());
      }
      throw new FederateNotExecutionMember(failure.getMessage());
    }
  }
}

@SuppressWarnings("rawtypes")
public final class PartitaAmbassador extends Session {
  PartitaAmbassador() throws Failure {}
  // #each services

  @Override
  public $Signature$ {
    try {
      // #if Call
      try (Request request = Request.of(Services.$Call$)) {
        $Puts$;
        peer.send(request, null);
        // #if Reader
        return results.$Reader$(request);
        // #end
      } catch (Failure failure) {
        throw Exceptions.of(failure);
      }
      // #else
      $Statement$;
      // #end
    } catch ($Declared$ declared) {
      throw declared;
    } catch (RTIexception other) {
      throw Exceptions.undeclared(other);
    }
  }
  // #end
}
