// The data elements of IEEE 1516-2000's link-compatible API. Each interface repeats most of `DataElement`.
// #editions 2000

package hla.rti1516.jlc;

import hla.rti1516.LogicalTime;
import java.util.Iterator;

/** A value with its standard encoding. */
public interface DataElement {
  // #each elementMethods
  $Method$;

  // #end
  byte[] toByteArray();
}

/** Makes the elements of an array. */
public interface DataElementFactory {
  DataElement createElement(int index);
}

// #each scalars
public interface $Name$
    // #if Element
    extends DataElement
// #end
{
  // #each elementMethods
  $Method$;

  // #end
  $Value$ getValue();
}

// #end
// #each opaques
@SuppressWarnings("rawtypes")
public interface $Name$ extends DataElement {
  // #each elementMethods
  $Method$;

  // #end
  int size();

  byte get(int index);

  Iterator iterator();

  byte[] getValue();
}

// #end
// #each sequences
@SuppressWarnings("rawtypes")
public interface $Name$ extends DataElement {
  // #each elementMethods
  $Method$;

  // #end
  void $add$(DataElement element);

  int size();

  DataElement get(int index);

  Iterator iterator();
}

// #end
/** Makes data elements. */
public interface EncoderFactory {
  // #each scalars
  // #if Made
  $Name$ create$Name$();

  $Name$ create$Name$($Value$ value);

  // #end
  // #end
  // #each opaques
  $Name$ create$Name$();

  $Name$ create$Name$($Argument$ value);

  // #end
  HLAfixedRecord createHLAfixedRecord();

  HLAvariableArray createHLAvariableArray();

  HLAvariableArray createHLAvariableArray(DataElementFactory factory);
}
