// The collections and regions of HLA 1.3, whose handles are numbers.
// #editions 1998

package hla.rti;

// #each sets-1.3
public interface $Kind$HandleSet {
  void add(int handle) $Refusal$;

  void remove(int handle) $Refusal$;

  boolean isMember(int handle) $Refusal$;

  /** Removes every handle. */
  void empty();

  boolean isEmpty();

  int size();

  HandleIterator handles();

  Object clone();

  @Override boolean equals(Object other);

  @Override int hashCode();

  @Override String toString();
}

public interface $Kind$HandleSetFactory {
  $Kind$HandleSet create() $Unmade$;
}

// #end
/**
 * Used as in {@code for (int handle = i.first(); i.isValid(); handle = i.next())}. Past the end it gives -1.
 */
public interface HandleIterator {
  int first();

  boolean isValid();

  int next();
}

// #each supplies
/** Handles with their values, by index. */
public interface Supplied$Kind$s {
  void add(int handle, byte[] value);

  void remove(int handle) throws ArrayIndexOutOfBounds;

  void removeAt(int index) throws ArrayIndexOutOfBounds;

  void empty();

  int getHandle(int index) throws ArrayIndexOutOfBounds;

  // #each valueGetters
  $Result$ $getter$(int index) throws ArrayIndexOutOfBounds;

  // #end
  int size();
}

public interface Supplied$Kind$sFactory {
  Supplied$Kind$s create(int capacity);
}

// #end
public interface ReflectedAttributes {
  int getAttributeHandle(int index) throws ArrayIndexOutOfBounds;

  int getOrderType(int index) throws ArrayIndexOutOfBounds;

  int getTransportType(int index) throws ArrayIndexOutOfBounds;

  Region getRegion(int index) throws ArrayIndexOutOfBounds;

  // #each valueGetters
  $Result$ $getter$(int index) throws ArrayIndexOutOfBounds;

  // #end
  int size();
}

public interface ReceivedInteraction {
  int getParameterHandle(int index) throws ArrayIndexOutOfBounds;

  int getOrderType();

  int getTransportType();

  Region getRegion();

  // #each valueGetters
  $Result$ $getter$(int index) throws ArrayIndexOutOfBounds;

  // #end
  int size();
}

/** Extents in one routing space. A change takes effect with {@code notifyOfRegionModification}. */
public interface Region {
  int getSpaceHandle();

  long getNumberOfExtents();

  // #each ends
  long getRange$End$Bound(int extent, int dimension) throws ArrayIndexOutOfBounds;

  void setRange$End$Bound(int extent, int dimension, long bound) throws ArrayIndexOutOfBounds;

  // #end
}

public interface EventRetractionHandle {}

public class ResignAction {
  public static final int RELEASE_ATTRIBUTES = 1;
  public static final int DELETE_OBJECTS = 2;
  public static final int DELETE_OBJECTS_AND_RELEASE_ATTRIBUTES = 3;
  public static final int NO_ACTION = 4;
}
