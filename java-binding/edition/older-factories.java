// The entry point that `RtiFactoryFactory` finds, and IEEE 1516-2000's factory of data elements.
// #editions 1998 2000

package partita.$edition$;

import hla.$edition$.*;
import hla.$edition$.jlc.*;
import java.util.ArrayList;
import partita.jni.Failure;

public final class PartitaRtiFactory implements RtiFactory {
  // #if 1998
  @Override
  public RTIambassadorEx createRtiAmbassador() throws RTIinternalError {
    return ambassador();
  }

  // #each sets-1.3
  @Override
  public $Kind$HandleSet create$Kind$HandleSet() {
    return new $Kind$Set();
  }

  // #end
  // #each supplies
  @Override
  public Supplied$Kind$s createSupplied$Kind$s() {
    return new Supplied();
  }

  // #end
  @Override
  public long getMinExtent() {
    return 0;
  }

  @Override
  public long getMaxExtent() {
    return Extents.MAX_EXTENT;
  }
  // #else
  @Override
  public RTIambassador getRtiAmbassador() throws RTIinternalError {
    return ambassador();
  }
  // #end

  @Override
  public String RtiName() {
    return "Partita";
  }

  @Override
  public String RtiVersion() {
    return "$version$";
  }

  private static PartitaAmbassador ambassador() throws RTIinternalError {
    try {
      return new PartitaAmbassador();
    } catch (Failure failure) {
      throw new RTIinternalError(failure.getMessage(), failure.getCause());
    }
  }
}

// #if 2000
/** The standard API has no method that returns one, so a federate constructs it. */
public final class Encoders implements EncoderFactory {
  // #each scalars
  // #if Made
  @Override
  public $Name$ create$Name$() {
    return new $Name$Element($Initial$);
  }

  @Override
  public $Name$ create$Name$($Value$ value) {
    return new $Name$Element(value);
  }

  // #end
  // #end
  // #each opaques
  @Override
  public $Name$ create$Name$() {
    return new $Name$Element(null);
  }

  @Override
  public $Name$ create$Name$($Argument$ value) {
    return new $Name$Element(content(value));
  }

  // #end
  @Override
  public HLAfixedRecord createHLAfixedRecord() {
    return new FixedRecord();
  }

  @Override
  public HLAvariableArray createHLAvariableArray() {
    return createHLAvariableArray(null);
  }

  @Override
  public HLAvariableArray createHLAvariableArray(DataElementFactory factory) {
    return new VariableArray<DataElement>(factory == null ? null : factory::createElement, new ArrayList<>());
  }

  private static byte[] content(byte[] bytes) {
    return bytes;
  }

  private static byte[] content(LogicalTime time) {
    try {
      return OwnTime.encode(time);
    } catch (RTIexception cause) {
      throw new EncoderException("cannot encode " + time, cause);
    }
  }
}
// #end
