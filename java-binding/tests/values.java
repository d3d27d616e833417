// Encoders and time classes, against fixed bytes.
// #editions 2010 2025

package partita.tests.$edition$;

import static partita.tests.Check.*;

import hla.$edition$.*;
import hla.$edition$.encoding.*;
import hla.$edition$.exceptions.*;
import hla.$edition$.time.*;
import java.util.*;

public final class EncodingTests {
  private final EncoderFactory make = RtiFactoryFactory.getRtiFactory().getEncoderFactory();

  public EncodingTests() throws Exception {}

  public void scalarsHaveTheirStandardBytes() throws Exception {
    encodes("41", make.createHLAASCIIchar((byte) 'A'), make.createHLAASCIIchar());
    encodes("00000001", make.createHLAboolean(true), make.createHLAboolean());
    encodes("fffe", make.createHLAinteger16BE((short) -2), make.createHLAinteger16BE());
    encodes("feff", make.createHLAinteger16LE((short) -2), make.createHLAinteger16LE());
    encodes("04030281", make.createHLAinteger32LE(0x81020304), make.createHLAinteger32LE());
    encodes("01020304 85060708", make.createHLAinteger64BE(0x0102030485060708L), make.createHLAinteger64BE());
    encodes("0000c03f", make.createHLAfloat32LE(1.5f), make.createHLAfloat32LE());
    encodes("c0040000 00000000", make.createHLAfloat64BE(-2.5), make.createHLAfloat64BE());
    encodes("00000002 68e9", make.createHLAASCIIstring("h\u00e9"), make.createHLAASCIIstring());
    encodes("00000003 000102", make.createHLAopaqueData(bytes("000102")), make.createHLAopaqueData());
  }

  /** Field case F26. */
  public void aUnicodeStringCountsCodeUnits() throws Exception {
    encodes("00000003 00e9 d83d de80", make.createHLAunicodeString("\u00e9\ud83d\ude80"),
        make.createHLAunicodeString());
    equal(bytes("00000000"), make.createHLAunicodeString(null).toByteArray());
  }

  public void anAsciiStringRefusesWhatItCannotHold() {
    raises(EncoderException.class, () -> make.createHLAASCIIstring("\u20ac").toByteArray());
  }

  public void membersStartOnTheirBoundaries() throws Exception {
    encodes("01 00000000000000 3ff0000000000000 02", record(octet(1), make.createHLAfloat64BE(1), octet(2)),
        record(octet(0), make.createHLAfloat64BE(), octet(0)));
    DataElementFactory<DataElement> pair =
        index -> record(make.createHLAinteger16BE((short) index), octet(9));
    encodes("0000 09 00 0001 09", make.createHLAfixedArray(pair, 2), make.createHLAfixedArray(pair, 2));
    encodes("00000001 00000000 0000000000000005",
        make.createHLAvariableArray(null, make.createHLAinteger64BE(5)), longs());
  }

  public void anEmptyArrayKeepsItsElementsBoundary() throws Exception {
    encodes("01 00000000000000 00000000", record(octet(1), longs()), record(octet(0), longs()));
    List<DataElement> none = new ArrayList<>();
    equal(bytes("00000000"), make.createHLAvariableArray(none::get).toByteArray());
  }

  public void aTypeMayContainItself() throws Exception {
    HLAfixedRecord tree = tree();
    tree.decode(bytes("01 000000 00000001 02 000000 00000000"));
    equal("[1, [[2, []]]]", tree.toString());
  }

  public void aVariableArrayTakesTheDecodedSize() throws Exception {
    HLAvariableArray<HLAoctet> array = make.createHLAvariableArray(index -> octet(index));
    array.resize(3);
    equal(bytes("00000003 000102"), array.toByteArray());
    array.decode(bytes("00000001 07"));
    equal(1, array.size());
    equal((byte) 7, array.get(0).getValue());
  }

  public void aVariantStartsOnTheWidestBoundary() throws Exception {
    encodes("02 00000000000000 07", variant(2, 7), variant(1, 0));
    encodes("03", variant(3, 0), variant(1, 0));
  }

  public void aReusedDiscriminantLeavesTheAlternativesAlone() throws Exception {
    HLAoctet discriminant = octet(1);
    HLAvariantRecord<HLAoctet> record = make.createHLAvariantRecord(discriminant);
    record.setVariant(discriminant, octet(10));
    discriminant.setValue((byte) 2);
    record.setVariant(discriminant, octet(20));
    record.setDiscriminant(octet(1));
    equal(octet(10), record.getValue());
  }

  // #if 2025
  public void anUnknownExtensionIsSkipped() throws Exception {
    HLAextendableVariantRecord<HLAoctet> known = make.createHLAextendableVariantRecord(octet(2));
    known.setVariant(octet(2), make.createHLAinteger16BE((short) 7));
    equal(bytes("02 000000 00000002 0007 09"), record(known, octet(9)).toByteArray());
    HLAfixedRecord older = record(make.createHLAextendableVariantRecord(octet(0)), octet(0));
    equal(octet(9), older.decode(bytes("02 000000 00000002 0007 09")).get(1));
    raises(DecoderException.class, () -> known.decode(bytes("02 000000 00000001 0007")));
  }

  public void aPasswordIsAUnicodeString() {
    hla.$edition$.auth.HLAplainTextPassword password = new hla.$edition$.auth.HLAplainTextPassword("p\u00e9");
    equal(bytes("00000002 0070 00e9"), password.getData());
    equal("p\u00e9", new hla.$edition$.auth.HLAplainTextPassword(password.getData()).decode());
  }
  // #end

  public void impossibleCountsAreRefusedWithoutAllocating() {
    DataElement[] counted = {make.createHLAASCIIstring(), make.createHLAunicodeString(),
        make.createHLAopaqueData(), longs(), make.createHLAvariableArray(index -> record())};
    for (DataElement element : counted) {
      for (String count : new String[] {"7fffffff", "ffffffff", "40000000"}) {
        raises(DecoderException.class, () -> element.decode(bytes(count + "00000000")));
      }
      raises(DecoderException.class, () -> element.decode((byte[]) null));
    }
  }

  public void aWrapperStaysInsideItsSegment() {
    ByteWrapper wrapper = new ByteWrapper(bytes("ff 80 00 00000005 ff"), 1, 6);
    equal(0x80, wrapper.get());
    wrapper.align(2);
    equal(5, wrapper.slice().getInt());
    raises(ArrayIndexOutOfBoundsException.class, () -> wrapper.advance(5));
    raises(ArrayIndexOutOfBoundsException.class, () -> wrapper.put(new byte[5]));
    equal(3, wrapper.getPos());
    wrapper.reset();
    equal(6, wrapper.remaining());
  }

  /** Both ways, into a used buffer, and with every shorter buffer refused. */
  private static void encodes(String expected, DataElement element, DataElement blank) throws Exception {
    byte[] bytes = bytes(expected);
    equal(bytes.length, element.getEncodedLength());
    byte[] used = new byte[bytes.length];
    Arrays.fill(used, (byte) 0x55);
    element.encode(new ByteWrapper(used));
    equal(bytes, used);
    for (int length = 0; length < bytes.length; length++) {
      byte[] part = Arrays.copyOf(bytes, length);
      raises(DecoderException.class, () -> blank.decode(part));
      raises(EncoderException.class, () -> element.encode(new ByteWrapper(part)));
    }
    blank.decode(bytes);
    equal(element, blank);
  }

  private HLAoctet octet(int value) {
    return make.createHLAoctet((byte) value);
  }

  private DataElement longs() {
    return make.createHLAvariableArray(index -> make.createHLAinteger64BE());
  }

  private HLAfixedRecord tree() {
    return record(octet(0), make.createHLAvariableArray(index -> tree()));
  }

  private DataElement variant(int discriminant, int value) {
    HLAvariantRecord<HLAoctet> record = make.createHLAvariantRecord(octet(discriminant));
    record.setVariant(octet(1), make.createHLAfloat64BE());
    record.setVariant(octet(2), octet(value));
    return record;
  }

  private HLAfixedRecord record(DataElement... fields) {
    HLAfixedRecord record = make.createHLAfixedRecord();
    Arrays.stream(fields).forEach(record::add);
    return record;
  }
}

@SuppressWarnings("rawtypes")
public final class TimeTests extends Federation {
  private final HLAinteger64TimeFactory integers =
      LogicalTimeFactoryFactory.getLogicalTimeFactory(HLAinteger64TimeFactory.class);
  private final HLAfloat64TimeFactory floats =
      (HLAfloat64TimeFactory) LogicalTimeFactoryFactory.getLogicalTimeFactory("");

  /** Field case F20. */
  public void bothFactoriesAreServicesAndAllSixtyFourBitsCross() throws Exception {
    Set<String> names = new TreeSet<>();
    ServiceLoader.load(LogicalTimeFactory.class).forEach(factory -> names.add(factory.getName()));
    equal("[HLAfloat64Time, HLAinteger64Time]", names.toString());
    equal(null, LogicalTimeFactoryFactory.getLogicalTimeFactory("Sundial"));

    List<Object> grants = new ArrayList<>();
    Member member = join(new Member() {
      @Override
      public void timeAdvanceGrant($Time$ time) {
        grants.add(time);
      }
    });
    HLAinteger64Time time =
        ((HLAinteger64TimeFactory) member.rti.getTimeFactory()).makeTime(Long.MAX_VALUE - 1);
    member.rti.timeAdvanceRequest(time);
    member.evokeUntil(() -> !grants.isEmpty());
    equal(time, grants.get(0));
  }

  // #each times
  public void $kind$ArithmeticStaysOnTheAxis() throws Exception {
    HLA$kind$TimeFactory factory =
        LogicalTimeFactoryFactory.getLogicalTimeFactory(HLA$kind$TimeFactory.class);
    equal(factory.makeTime(5), factory.makeTime(2).add(factory.makeInterval(3)));
    equal(factory.makeInterval(3), factory.makeTime(2).distance(factory.makeTime(5)));
    that(factory.makeTime(3).subtract(factory.makeInterval(3)).isInitial(), "zero is the initial time");
    that(factory.makeZero().add(factory.makeEpsilon()).isEpsilon(), "zero plus epsilon is epsilon");
    that(factory.makeFinal().subtract(factory.makeEpsilon()).compareTo(factory.makeFinal()) < 0,
        "epsilon counts");
    raises(IllegalTimeArithmetic.class, () -> factory.makeFinal().add(factory.makeEpsilon()));
    raises(IllegalTimeArithmetic.class, () -> factory.makeInitial().subtract(factory.makeEpsilon()));
    raises(IllegalTimeArithmetic.class, () -> factory.makeZero().subtract(factory.makeEpsilon()));
    raises(CouldNotDecode.class, () -> factory.decodeTime(new byte[8], 1));
    raises(CouldNotEncode.class, () -> factory.makeZero().encode(new byte[8], 1));
  }

  // #end
  public void timesAreEightBigEndianBytes() throws Exception {
    byte[] buffer = new byte[9];
    floats.makeTime(-0.0).encode(buffer, 1);
    equal(new byte[9], buffer);
    floats.makeTime(2.5).encode(buffer, 1);
    equal(bytes("00 4004000000000000"), buffer);
    equal(integers.makeInterval(258), integers.decodeInterval(bytes("ff 0000000000000102"), 1));
    raises(CouldNotDecode.class, () -> floats.decodeTime(bytes("7ff8000000000000"), 0));
  }
}
