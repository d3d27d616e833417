// HLA 1.3's regions, and its services that are more than one request.
// #editions 1998

package partita.rti;

import static partita.rti.Arguments.*;

import hla.rti.*;
import java.util.*;
import partita.jni.*;

public abstract class Session extends Connection {
  Session() throws Failure {}

  @Override
  public boolean tick(double minimumSeconds, double maximumSeconds)
      throws RTIinternalError, ConcurrentAccessAttempted {
    try (Request request = Request.of(Services.EvokeMultipleCallbacks)) {
      put(request, minimumSeconds);
      put(request, maximumSeconds);
      peer.send(request);
      return request.getBoolean();
    } catch (Failure failure) {
      if (failure.name.equals("ConcurrentAccessAttempted")) {
        throw new ConcurrentAccessAttempted(failure.getMessage());
      }
      throw new RTIinternalError(failure.getMessage(), failure.getCause());
    }
  }

  /** The core's handle. Zero, which it refuses, for null and for another ambassador's region. */
  final long own(Region region, String parameter) {
    return region instanceof Extents && ((Extents) region).owner == peer ? ((Extents) region).handle : 0;
  }

  final Pairs pairs(int[] attributes, Region[] regions) throws RTIinternalError {
    if (attributes == null || regions == null || attributes.length != regions.length) {
      throw new RTIinternalError("the arrays of attributes and of regions must have the same length");
    }
    return new Pairs(
        attributes, Arrays.stream(regions).mapToLong(region -> own(region, "regions")).toArray());
  }

  /** This API has its own name for that exception here. */
  final void unsubscribe(int objectClass, Region region) throws RTIexception {
    try (Request request = Request.of(Native.service("UnsubscribeObjectClassAttributesWithRegions"))) {
      put(request, objectClass);
      put(request, ONE);
      put(request, EMPTY);
      put(request, ONE);
      put(request, own(region, "region"));
      peer.send(request);
    } catch (Failure failure) {
      boolean isUnsubscribed = failure.name.equals("ObjectClassNotSubscribed");
      throw isUnsubscribed ? new FederateNotSubscribed(failure.getMessage()) : Exceptions.of(failure);
    }
  }

  /** A federate that has regions may ask its messages for theirs, which other federates are spared. */
  final Region newRegion(long handle) throws RTIexception {
    try (Request request = Request.of(Services.SetSwitch)) {
      put(request, "ConveyRegionDesignatorSets");
      put(request, true);
      peer.send(request);
    } catch (Failure failure) {
      throw Exceptions.of(failure);
    }
    return region(handle);
  }

  final int token(Region region) throws RTIexception {
    return (int) region(own(region, "region")).handle;
  }

  /** A copy of the region as the core has it. */
  final Extents region(long handle) throws RTIexception {
    try (Request shape = Request.of(Services.GetDimensionHandleSet);
         Request ranges = Request.of(Services.GetRegionRanges)) {
      put(shape, handle);
      peer.send(shape);
      put(ranges, handle);
      peer.send(ranges);
      return new Extents(peer, handle, shape, ranges);
    } catch (Failure failure) {
      throw Exceptions.of(failure);
    }
  }
}

/** Attributes, each with one region. */
final class Pairs {
  final int[] attributes;
  final long[] regions;

  Pairs(int[] attributes, long[] regions) {
    this.attributes = attributes;
    this.regions = regions;
  }
}

public final class Extents implements Region {
  static final long MAX_EXTENT = Long.MAX_VALUE;

  final Peer owner;
  final long handle;
  /** The first is also the handle of their space. */
  private final int[] dimensions;
  /** A lower and an upper bound for each dimension of each extent. */
  private final long[] bounds;

  /** A copy of the regions that a message was sent with. No service accepts it. */
  Extents(int count, Reader in) {
    owner = null;
    handle = 0;
    List<Map<Integer, long[]>> extents = new ArrayList<>();
    Set<Integer> all = new TreeSet<>();
    for (int extent = 0; extent < count; extent++) {
      Map<Integer, long[]> ranges = new HashMap<>();
      for (int left = in.getInt(); left > 0; left--) {
        ranges.put(in.getInt(), new long[] {bound(in), bound(in)});
      }
      extents.add(ranges);
      all.addAll(ranges.keySet());
    }
    dimensions = all.stream().mapToInt(Integer::intValue).toArray();
    long[] whole = {0, MAX_EXTENT};
    bounds = extents.stream()
                 .flatMap(ranges -> all.stream().map(dimension -> ranges.getOrDefault(dimension, whole)))
                 .flatMapToLong(Arrays::stream)
                 .toArray();
  }

  Extents(Peer owner, long handle, Reader shape, Reader ranges) {
    this.owner = owner;
    this.handle = handle;
    dimensions = new int[shape.getInt()];
    Arrays.setAll(dimensions, index -> shape.getInt());
    bounds = new long[2 * ranges.getInt()];
    Arrays.setAll(bounds, index -> bound(ranges));
  }

  private static long bound(Reader in) {
    long unsigned = in.getLong();
    return unsigned < 0 ? MAX_EXTENT : unsigned;
  }

  static long[] rangesOf(Region region) {
    return region instanceof Extents ? ((Extents) region).bounds : new long[0];
  }

  @Override
  public int getSpaceHandle() {
    return dimensions[0];
  }

  @Override
  public long getNumberOfExtents() {
    return bounds.length / (2 * dimensions.length);
  }

  // #each ends
  @Override
  public long getRange$End$Bound(int extent, int dimension) throws ArrayIndexOutOfBounds {
    return bounds[indexOf(extent, dimension) + $Offset$];
  }

  @Override
  public void setRange$End$Bound(int extent, int dimension, long bound) throws ArrayIndexOutOfBounds {
    bounds[indexOf(extent, dimension) + $Offset$] = bound;
  }

  // #end
  /** Copies of one region are equal, whatever has been set in them. */
  @Override
  public boolean equals(Object other) {
    return other == this
        || owner != null && other instanceof Extents && owner == ((Extents) other).owner
        && handle == ((Extents) other).handle;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(handle);
  }

  @Override
  public String toString() {
    return "region " + handle + " " + Arrays.toString(bounds);
  }

  private int indexOf(int extent, int dimension) throws ArrayIndexOutOfBounds {
    if (extent < 0 || extent >= getNumberOfExtents()) {
      throw new ArrayIndexOutOfBounds("there is no extent " + extent + " among " + getNumberOfExtents());
    }
    for (int position = 0; position < dimensions.length; position++) {
      if (dimensions[position] == dimension) {
        return 2 * (extent * dimensions.length + position);
      }
    }
    throw new ArrayIndexOutOfBounds("the region's space has no dimension " + dimension);
  }
}
