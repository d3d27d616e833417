// The RTI ambassador.
// #editions 1998 2000 2010 2025

package partita.$edition$;

import static partita.$edition$.Arguments.*;

import $Exceptions$.*;
import $Times$.*;
import hla.$edition$.*;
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
  // #if 1998
  static final int EvokeMultipleCallbacks = Native.service("EvokeMultipleCallbacks");
  static final int GetDimensionHandleSet = Native.service("GetDimensionHandleSet");
  static final int GetRegionRanges = Native.service("GetRegionRanges");
  // #end

  private Services() {}
}

// #if 2000 2010 2025
/** The getters of factories. */
public abstract class Session extends Connection {
  Session() throws Failure {}

  // #each handles
  // #if Encodable
  @Override
  public $Kind$HandleFactory get$Kind$HandleFactory() throws $Unjoined$ {
    return whileJoined($Kind$Numbers.FACTORY);
  }

  // #end
  // #end
  // #each sets
  @Override
  public $Kind$HandleSetFactory get$Kind$HandleSetFactory() throws $Unjoined$ {
    return whileJoined($Kind$Set.FACTORY);
  }

  // #end
  // #each maps
  @Override
  public $Kind$HandleValueMapFactory get$Kind$HandleValueMapFactory() throws $Unjoined$ {
    return whileJoined($Kind$Values.FACTORY);
  }

  // #end
  @Override
  public AttributeSetRegionSetPairListFactory getAttributeSetRegionSetPairListFactory() throws $Unjoined$ {
    return whileJoined(PairList.FACTORY);
  }

  @Override
  public String getHLAversion() {
    return "$Version$";
  }

  private <T> T whileJoined(T factory) throws $Unjoined$ {
    timeImplementation();
    return factory;
  }
}

// #end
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
        peer.send(request);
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

final class Exceptions {
  private Exceptions() {}

  static RTIexception of(Failure failure) {
    switch (failure.name) {
      // #each exceptions
      // #if Core
      case "$Core$":
      // #end
      case "$Name$":
        return new $Name$(failure.getMessage(), failure.getCause());
      // #end
      default:
        return new RTIinternalError(failure.name + ": " + failure.getMessage(), failure.getCause());
    }
  }

  /** A method can throw only what it declares. */
  static RTIinternalError undeclared(RTIexception exception) {
    return new RTIinternalError(
        exception.getClass().getSimpleName() + ": " + exception.getMessage(), exception);
  }
}
