// The entry point that `ServiceLoader` finds, and the factory of data elements.
// #editions 2010 2025

package partita.$edition$;

import hla.$edition$.*;
import hla.$edition$.encoding.*;
import hla.$edition$.exceptions.RTIinternalError;
import hla.$edition$.time.*;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import partita.jni.Failure;

public final class PartitaRtiFactory implements RtiFactory {
  @Override
  public RTIambassador getRtiAmbassador() throws RTIinternalError {
    try {
      return new PartitaAmbassador();
    } catch (Failure failure) {
      throw new RTIinternalError(failure.getMessage(), failure.getCause());
    }
  }

  @Override
  public EncoderFactory getEncoderFactory() {
    return new Encoders();
  }

  @Override
  public String rtiName() {
    return "Partita";
  }

  @Override
  public String rtiVersion() {
    return "$version$";
  }
}

public final class Encoders implements EncoderFactory {
  Encoders() {}

  // #each scalars
  @Override
  public $Name$ create$Name$() {
    return new $Name$Element($Initial$);
  }

  @Override
  public $Name$ create$Name$($Value$ value) {
    return new $Name$Element(value);
  }

  // #end
  @Override
  public HLAopaqueData createHLAopaqueData() {
    return new HLAopaqueDataElement(null);
  }

  @Override
  public HLAopaqueData createHLAopaqueData(byte[] value) {
    return new HLAopaqueDataElement(value);
  }

  @Override
  public HLAfixedRecord createHLAfixedRecord() {
    return new FixedRecord();
  }

  @Override
  public <T extends DataElement> HLAfixedArray<T> createHLAfixedArray(
      DataElementFactory<T> factory, int size) {
    List<T> elements = new ArrayList<>(size);
    for (int index = 0; index < size; index++) {
      elements.add(factory.createElement(index));
    }
    return new FixedArray<>(elements);
  }

  @Override
  @SuppressWarnings("unchecked")
  public <T extends DataElement> HLAfixedArray<T> createHLAfixedArray(T... elements) {
    return new FixedArray<>(Arrays.asList(elements));
  }

  @Override
  @SuppressWarnings("unchecked")
  public <T extends DataElement> HLAvariableArray<T> createHLAvariableArray(
      DataElementFactory<T> factory, T... elements) {
    return new VariableArray<>(factory == null ? null : factory::createElement,
        elements == null ? new ArrayList<>() : Arrays.asList(elements));
  }

  // #each variantRecords
  @Override
  public <T extends DataElement> $Name$<T> create$Name$(T discriminant) {
    return new $Name$Element<>(discriminant);
  }

  // #end
  // #if 2025
  // #each handles
  @Override
  public HLA$kind$Handle createHLA$kind$Handle(RTIambassador ambassador) {
    return new HLA$kind$HandleElement(ambassador, null);
  }

  @Override
  public HLA$kind$Handle createHLA$kind$Handle(RTIambassador ambassador, $Kind$Handle value) {
    return new HLA$kind$HandleElement(ambassador, value);
  }

  // #end
  // #end
  // #each timeElements
  @Override
  public <T extends LogicalTime<T, U>, U extends LogicalTimeInterval<U>> $Name$<T, U> create$Name$(
      RTIambassador ambassador) {
    return new $Name$Element<T, U>(ambassador, null);
  }

  @Override
  public <T extends LogicalTime<T, U>, U extends LogicalTimeInterval<U>> $Name$<T, U> create$Name$(
      RTIambassador ambassador, $Value$ value) {
    return new $Name$Element<T, U>(ambassador, value);
  }

  // #end
}
