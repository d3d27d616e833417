// Handles, their sets and lists, and the factories of both.
// #editions 2000 2010 2025

package partita.$edition$;

import $Exceptions$.CouldNotDecode;
import hla.$edition$.*;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashSet;

// #each handles
/** The core's number, which is encoded in $Bytes$ big-endian bytes. */
public final class $Kind$Number implements $Kind$Handle, Comparable<$Kind$Number> {
  private static final long serialVersionUID = 1;

  private final $Number$ number;

  $Kind$Number($Number$ number) {
    this.number = number;
  }

  /** Zero, which the core refuses, for null and for another RTI's handle. */
  static $Number$ of(Object handle) {
    return handle instanceof $Kind$Number ? (($Kind$Number) handle).number : 0;
  }

  public int encodedLength() {
    return $Bytes$;
  }

  public void encode(byte[] buffer, int offset) {
    ByteBuffer.wrap(buffer).put$Word$(offset, number);
  }

  @Override
  public int compareTo($Kind$Number other) {
    return Long.compare(number, other.number);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof $Kind$Number && number == of(other);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(number);
  }

  @Override
  public String toString() {
    return Long.toString(number);
  }
}

// #if Encodable
public enum $Kind$Numbers implements $Kind$HandleFactory {
  FACTORY;

  @Override
  public $Kind$Handle decode(byte[] buffer, int offset) throws CouldNotDecode {
    if (buffer == null || offset < 0 || offset > buffer.length - $Bytes$) {
      throw new CouldNotDecode("$Kind$Handle needs $Bytes$ bytes at offset " + offset);
    }
    return new $Kind$Number(ByteBuffer.wrap(buffer).get$Word$(offset));
  }
  // #if Defaults

  @Override
  public $Kind$Handle getHLAdefaultReliable() {
    return new $Kind$Number(1);
  }

  @Override
  public $Kind$Handle getHLAdefaultBestEffort() {
    return new $Kind$Number(2);
  }
  // #end
}

// #end
// #end
// #each sets
@SuppressWarnings({"rawtypes", "unchecked"})
public final class $Kind$Set
    // #if Typed
    extends LinkedHashSet<$Kind$Handle>
        // #else
    extends LinkedHashSet
        // #end
    implements $Kind$HandleSet {
  static final $Kind$HandleSetFactory FACTORY = $Kind$Set::new;
  private static final long serialVersionUID = 1;

  $Kind$Set() {}

  @Override
  public $Kind$Set clone() {
    return ($Kind$Set) super.clone();
  }
}

// #end
// #each reports
public final class $Kind$Report extends LinkedHashSet<$Kind$Information> implements $Kind$InformationSet {
  private static final long serialVersionUID = 1;

  $Kind$Report() {}

  @Override
  public $Kind$Report clone() {
    return ($Kind$Report) super.clone();
  }
}

// #end
@SuppressWarnings({"rawtypes", "unchecked"})
public final class PairList
    // #if 2000
    extends ArrayList
        // #else
    extends ArrayList<AttributeRegionAssociation>
        // #end
    implements AttributeSetRegionSetPairList {
  static final AttributeSetRegionSetPairListFactory FACTORY = PairList::new;
  private static final long serialVersionUID = 1;

  PairList(int capacity) {
    super(Math.max(0, capacity));
  }

  @Override
  public PairList clone() {
    return (PairList) super.clone();
  }
}
