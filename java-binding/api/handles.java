// Handles, their collections, and the factories of both.
// #editions 2000 2010 2025

package hla.$edition$;

import $Encoding$.ByteWrapper;
import $Exceptions$.*;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Set;

// #each handles
/** An immutable designator, which works as a map key. */
public interface $Kind$Handle extends Serializable {
  // #if Encodable
  int encodedLength();

  void encode(byte[] buffer, int offset);

  // #end
  @Override boolean equals(Object other);

  @Override int hashCode();

  @Override String toString();
}

// #if Encodable
public interface $Kind$HandleFactory extends Serializable {
  // #if 2000
  $Kind$Handle decode(byte[] buffer, int offset) throws CouldNotDecode, $Unjoined$;
  // #else
  $Kind$Handle decode(byte[] buffer, int offset) throws CouldNotDecode, $Unjoined$, RTIinternalError;
  // #end
  // #if Defaults

  $Kind$Handle getHLAdefaultReliable() throws RTIinternalError;

  $Kind$Handle getHLAdefaultBestEffort() throws RTIinternalError;
  // #end
}

// #end
// #end
// #each sets
// #if Typed
public interface $Kind$HandleSet extends Set<$Kind$Handle>, Cloneable, Serializable {
  // #if Clone
  $Kind$HandleSet clone();
  // #end
}
// #else
@SuppressWarnings("rawtypes")
public interface $Kind$HandleSet extends Set, Cloneable, Serializable {}
// #end

public interface $Kind$HandleSetFactory extends Serializable {
  $Kind$HandleSet create();
}

// #end
// #each maps
public interface $Kind$HandleValueMap extends Map<$Kind$Handle, byte[]>, Cloneable, Serializable {
  // #if 2010 2025
  /** Wraps the key's value without copying it. Null if there is none. */
  ByteWrapper getValueReference($Kind$Handle key);

  /** Points the given wrapper at the key's value, and returns it. Null if there is none. */
  ByteWrapper getValueReference($Kind$Handle key, ByteWrapper byteWrapper);
  // #end
  // #if 2025

  $Kind$HandleValueMap clone();
  // #end
}

public interface $Kind$HandleValueMapFactory extends Serializable {
  $Kind$HandleValueMap create(int capacity);
}

// #end
// #if 2000
@SuppressWarnings("rawtypes")
public interface AttributeSetRegionSetPairList extends List, Cloneable, Serializable {}
// #else
public interface AttributeSetRegionSetPairList
    extends List<AttributeRegionAssociation>, Cloneable, Serializable {
  // #if 2025
  AttributeSetRegionSetPairList clone();
  // #end
}
// #end

public interface AttributeSetRegionSetPairListFactory extends Serializable {
  AttributeSetRegionSetPairList create(int capacity);
}
