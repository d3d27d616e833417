// The data elements of IEEE 1516.2, and their factory. HLA 4's setters and decoders return the element.
// #editions 2010 2025

package hla.$edition$.encoding;

import hla.$edition$.*;
import hla.$edition$.time.*;
import java.util.Iterator;

/** A value with its standard encoding. */
public interface DataElement {
  /** The multiple of bytes at which the element starts. */
  int getOctetBoundary();

  void encode(ByteWrapper byteWrapper) throws EncoderException;

  byte[] toByteArray() throws EncoderException;

  // #if 2010
  int getEncodedLength();

  void decode(ByteWrapper byteWrapper) throws DecoderException;

  void decode(byte[] bytes) throws DecoderException;
  // #else
  int getEncodedLength() throws EncoderException;

  /** Encodes into a new wrapper, which is left at its start. */
  ByteWrapper encode() throws EncoderException;

  DataElement decode(ByteWrapper byteWrapper) throws DecoderException;

  DataElement decode(byte[] bytes) throws DecoderException;
  // #end
}

/** Makes the elements of an array. */
public interface DataElementFactory<T extends DataElement> {
  T createElement(int index);
}

// #each codingExceptions
public class $Name$ extends $Base$ {
  private static final long serialVersionUID = 1;

  public $Name$(String message) {
    super(message);
  }

  public $Name$(String message, Throwable cause) {
    super(message, cause);
  }
}

// #end
// #each scalars
public interface $Name$ extends DataElement {
  $Value$ getValue();

  // #if 2010
  void setValue($Value$ value);
  // #else
  $Name$ setValue($Value$ value);

  @Override $Name$ decode(ByteWrapper byteWrapper) throws DecoderException;

  @Override $Name$ decode(byte[] bytes) throws DecoderException;
  // #end
}

// #end
public interface HLAopaqueData extends DataElement, Iterable<Byte> {
  int size();

  byte get(int index);

  byte[] getValue();

  @Override Iterator<Byte> iterator();

  // #if 2010
  void setValue(byte[] value);
  // #else
  HLAopaqueData setValue(byte[] value);

  @Override HLAopaqueData decode(ByteWrapper byteWrapper) throws DecoderException;

  @Override HLAopaqueData decode(byte[] bytes) throws DecoderException;
  // #end
}

public interface HLAfixedRecord extends DataElement, Iterable<DataElement> {
  void add(DataElement field);

  int size();

  DataElement get(int index);

  @Override Iterator<DataElement> iterator();
  // #if 2025

  @Override HLAfixedRecord decode(ByteWrapper byteWrapper) throws DecoderException;

  @Override HLAfixedRecord decode(byte[] bytes) throws DecoderException;
  // #end
}

public interface HLAfixedArray<T extends DataElement> extends DataElement, Iterable<T> {
  int size();

  T get(int index);

  @Override Iterator<T> iterator();
  // #if 2025

  @Override HLAfixedArray<T> decode(ByteWrapper byteWrapper) throws DecoderException;

  @Override HLAfixedArray<T> decode(byte[] bytes) throws DecoderException;
  // #end
}

public interface HLAvariableArray<T extends DataElement> extends DataElement, Iterable<T> {
  int size();

  T get(int index);

  @Override Iterator<T> iterator();

  // #if 2010
  void addElement(T element);

  void resize(int size);
  // #else
  HLAvariableArray<T> addElement(T element);

  HLAvariableArray<T> resize(int size);

  @Override HLAvariableArray<T> decode(ByteWrapper byteWrapper) throws DecoderException;

  @Override HLAvariableArray<T> decode(byte[] bytes) throws DecoderException;
  // #end
}

// #each variantRecords
/** A discriminant, and the alternative that it selects, if any. */
public interface $Name$<T extends DataElement> extends DataElement {
  T getDiscriminant();

  // #if 2010
  DataElement getValue();

  void setDiscriminant(T discriminant);

  void setVariant(T discriminant, DataElement alternative);
  // #else
  DataElement getValue() throws EncoderException;

  $Name$<T> setDiscriminant(T discriminant);

  $Name$<T> setVariant(T discriminant, DataElement alternative);

  @Override $Name$<T> decode(ByteWrapper byteWrapper) throws DecoderException;

  @Override $Name$<T> decode(byte[] bytes) throws DecoderException;

  @Override boolean equals(Object other);
  // #end
}

// #end
// #if 2025
// #each handles
public interface HLA$kind$Handle extends DataElement {
  $Kind$Handle getValue();

  HLA$kind$Handle setValue($Kind$Handle value);

  @Override HLA$kind$Handle decode(ByteWrapper byteWrapper) throws DecoderException;

  @Override HLA$kind$Handle decode(byte[] bytes) throws DecoderException;
}

// #end
// #end
// #each timeElements
public interface $Name$<T extends LogicalTime<T, U>, U extends LogicalTimeInterval<U>> extends DataElement {
  $Value$ getValue();

  $Name$<T, U> setValue($Value$ value);

  @Override $Name$<T, U> decode(ByteWrapper byteWrapper) throws DecoderException;

  @Override $Name$<T, U> decode(byte[] bytes) throws DecoderException;
}

// #end
/** Makes data elements. */
public interface EncoderFactory {
  // #each scalars
  $Name$ create$Name$();

  $Name$ create$Name$($Value$ value);

  // #end
  HLAopaqueData createHLAopaqueData();

  HLAopaqueData createHLAopaqueData(byte[] value);

  HLAfixedRecord createHLAfixedRecord();

  <T extends DataElement> HLAfixedArray<T> createHLAfixedArray(DataElementFactory<T> factory, int size);

  @SuppressWarnings("unchecked")<T extends DataElement> HLAfixedArray<T> createHLAfixedArray(T... elements);

  @SuppressWarnings("unchecked")
  <T extends DataElement> HLAvariableArray<T> createHLAvariableArray(
      DataElementFactory<T> factory, T... elements);

  // #each variantRecords
  <T extends DataElement> $Name$<T> create$Name$(T discriminant);

  // #end
  // #if 2025
  // #each handles
  HLA$kind$Handle createHLA$kind$Handle(RTIambassador ambassador);

  HLA$kind$Handle createHLA$kind$Handle(RTIambassador ambassador, $Kind$Handle value);

  // #end
  // #end
  // #each timeElements
  <T extends LogicalTime<T, U>, U extends LogicalTimeInterval<U>> $Name$<T, U> create$Name$(
      RTIambassador ambassador);

  <T extends LogicalTime<T, U>, U extends LogicalTimeInterval<U>> $Name$<T, U> create$Name$(
      RTIambassador ambassador, $Value$ value);

  // #end
}
