// The two ambassadors, and how a federate finds the RTI's.
// #editions 1998 2000 2010 2025

package hla.$edition$;

import $Encoding$.*;
import $Exceptions$.*;
import $Times$.*;
import java.net.URL;
import java.util.LinkedHashSet;
import java.util.ServiceLoader;
import java.util.Set;

/** The services that a federate invokes. Any thread may call them. */
@SuppressWarnings("rawtypes")
public interface RTIambassador {
  // #each services
  $Signature$;

  // #end
  // #each handles
  // #if Encodable
  $Kind$HandleFactory get$Kind$HandleFactory() throws $Unjoined$;

  // #end
  // #end
  // #each sets
  $Kind$HandleSetFactory get$Kind$HandleSetFactory() throws $Unjoined$;

  // #end
  // #each maps
  $Kind$HandleValueMapFactory get$Kind$HandleValueMapFactory() throws $Unjoined$;

  // #end
  // #if 2000 2010 2025
  AttributeSetRegionSetPairListFactory getAttributeSetRegionSetPairListFactory() throws $Unjoined$;

  String getHLAversion();
  // #end
  // #if 2010 2025

  $TimeFactory$ getTimeFactory() throws $Unjoined$;
  // #end
}

/** The callbacks that the RTI invokes, one at a time. They may invoke services. */
@SuppressWarnings("rawtypes")
public interface FederateAmbassador {
  // #each callbacks
  $Signature$;

  // #end
  // #if 2010
  interface SupplementalReflectInfo {
    boolean hasProducingFederate();

    boolean hasSentRegions();

    FederateHandle getProducingFederate();

    RegionHandleSet getSentRegions();
  }

  interface SupplementalReceiveInfo {
    boolean hasProducingFederate();

    boolean hasSentRegions();

    FederateHandle getProducingFederate();

    RegionHandleSet getSentRegions();
  }

  interface SupplementalRemoveInfo {
    boolean hasProducingFederate();

    FederateHandle getProducingFederate();
  }
  // #end
}

// #if 2010 2025
/** Ignores every callback. A federate overrides those that it wants. */
@SuppressWarnings("rawtypes")
public class NullFederateAmbassador implements FederateAmbassador {
  // #each callbacks
  @Override
  public $Signature$ {}

  // #end
}

/** One RTI's implementation of this API. */
public interface RtiFactory {
  RTIambassador getRtiAmbassador() throws RTIinternalError;

  EncoderFactory getEncoderFactory() throws RTIinternalError;

  String rtiName();

  String rtiVersion();
}

/** Finds the RTIs on the class path. */
public class RtiFactoryFactory {
  /** The RTI of that name, or else Partita, which stands in for the one that the federate was built for. */
  public static RtiFactory getRtiFactory(String name) throws RTIinternalError {
    for (RtiFactory factory : ServiceLoader.load(RtiFactory.class)) {
      if (factory.rtiName().equals(name)) {
        return factory;
      }
    }
    return new partita.$edition$.PartitaRtiFactory();
  }

  /** The first RTI on the class path. */
  public static RtiFactory getRtiFactory() throws RTIinternalError {
    // #if 2025
    String chosen = System.getenv("HLA_RTI_FACTORY_NAME");
    if (chosen != null) {
      return getRtiFactory(chosen);
    }
    // #end
    return getAvailableRtiFactories().iterator().next();
  }

  public static Set<RtiFactory> getAvailableRtiFactories() {
    Set<RtiFactory> factories = new LinkedHashSet<>();
    ServiceLoader.load(RtiFactory.class).forEach(factories::add);
    // A plug-in's thread may have a context class loader that does not see this jar.
    if (factories.isEmpty()) {
      factories.add(new partita.$edition$.PartitaRtiFactory());
    }
    return factories;
  }
}
// #end
