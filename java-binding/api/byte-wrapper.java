// The cursor through which data elements encode and decode.
// #editions 2000 2010 2025

package $Encoding$;

/**
 * A position in a segment of a byte array. Passing the segment's end throws {@link
 * ArrayIndexOutOfBoundsException}, and leaves the position where it was.
 */
public class ByteWrapper {
  private byte[] buffer;
  private int start;
  private int position;
  private int end;

  $Newer$ ByteWrapper() {
    this(0);
  }

  public ByteWrapper(int length) {
    this(new byte[length]);
  }

  public ByteWrapper(byte[] buffer) {
    this(buffer, 0);
  }

  public ByteWrapper(byte[] buffer, int offset) {
    this(buffer, offset, buffer.length - offset);
  }

  $Newer$ ByteWrapper(byte[] buffer, int offset, int length) {
    assign(buffer, offset, length);
  }

  $Newer$ void reassign(byte[] buffer, int offset, int length) {
    assign(buffer, offset, length);
  }

  /** Returns to the segment's start. */
  public void reset() {
    position = start;
  }

  /** Throws unless this many bytes remain. */
  $Newer$ void verify(int length) {
    if (length < 0 || length > end - position) {
      throw new ArrayIndexOutOfBoundsException(
          "needed " + length + " bytes at offset " + (position - start) + " of " + (end - start));
    }
  }

  /** Reads four bytes, the most significant first. */
  public final int getInt() {
    int at = pass(4);
    return buffer[at] << 24 | (buffer[at + 1] & 0xff) << 16 | (buffer[at + 2] & 0xff) << 8
        | buffer[at + 3] & 0xff;
  }

  /** Reads one byte, as a number from 0 to 255. */
  public final int get() {
    return buffer[pass(1)] & 0xff;
  }

  public final void get(byte[] destination) {
    System.arraycopy(buffer, pass(destination.length), destination, 0, destination.length);
  }

  public $Sealed$ void putInt(int value) {
    int at = pass(4);
    buffer[at] = (byte) (value >> 24);
    buffer[at + 1] = (byte) (value >> 16);
    buffer[at + 2] = (byte) (value >> 8);
    buffer[at + 3] = (byte) value;
  }

  public $Sealed$ void put(int octet) {
    buffer[pass(1)] = (byte) octet;
  }

  public $Sealed$ void put(byte[] source) {
    put(source, 0, source.length);
  }

  $Newer$ void put(byte[] source, int offset, int count) {
    verify(count);
    System.arraycopy(source, offset, buffer, position, count);
    position += count;
  }

  public final byte[] array() {
    return buffer;
  }

  /** The position, as an index of {@link #array}. */
  public final int getPos() {
    return position;
  }

  $Newer$ int remaining() {
    return end - position;
  }

  public final void advance(int count) {
    pass(count);
  }

  /** Advances to a multiple of the alignment, counted from the segment's start. */
  public $Sealed$ void align(int alignment) {
    boolean isPowerOfTwo = Integer.bitCount(alignment) == 1;
    pass(isPowerOfTwo ? (start - position) & (alignment - 1) : Math.floorMod(start - position, alignment));
  }

  /** A wrapper of the bytes that remain. */
  public $Sealed$ ByteWrapper slice() {
    return slice(remaining());
  }

  public $Sealed$ ByteWrapper slice(int length) {
    verify(length);
    return new ByteWrapper(buffer, position, length);
  }

  @Override
  public String toString() {
    return "ByteWrapper at " + position + " in " + start + ".." + end;
  }

  private void assign(byte[] array, int offset, int length) {
    if (offset < 0 || length < 0 || length > array.length - offset) {
      throw new ArrayIndexOutOfBoundsException(
          "an array of " + array.length + " has no " + length + " bytes at offset " + offset);
    }
    buffer = array;
    start = offset;
    position = offset;
    end = offset + length;
  }

  /** Advances, and returns the former position. */
  private int pass(int count) {
    verify(count);
    position += count;
    return position - count;
  }
}
