#include <random>

#include "encoding.h"

#if PARTITA_EDITION >= 2025
#include <RTI/encoding/HLAextendableVariantRecord.h>
#endif

TEST(aRecordPadsBeforeFieldsButNotAfterTheLast) {
  CHECK_ENCODING(recordOf(HLAoctet(1), HLAfloat64BE(1.5)), recordOf(HLAoctet(), HLAfloat64BE()),
                 "01 00000000000000 3ff8000000000000");
  CHECK_ENCODING(recordOf(HLAinteger32BE(1), HLAoctet(2)), recordOf(HLAinteger32BE(), HLAoctet()),
                 "00000001 02");
  CHECK_ENCODING(HLAfixedRecord(), HLAfixedRecord(), "");
}

TEST(aBoundaryComesFromTheMembersBoundariesNotTheirLengths) {
  const auto text = recordOf(HLAoctet(2), HLAASCIIstring("abcdefghi"));
  CHECK(text.getOctetBoundary() == 4);
  CHECK_ENCODING(recordOf(HLAoctet(1), text, HLAinteger16BE(3)),
                 recordOf(HLAoctet(), recordOf(HLAoctet(), HLAASCIIstring()), HLAinteger16BE()),
                 "01 000000 02 000000 00000009 616263646566676869 00 0003");
}

TEST(aFixedArrayHasNoCount) {
  const HLAfixedArray blank(recordOf(HLAinteger32BE(), HLAoctet()), 2);
  HLAfixedArray array(blank);
  array.set(0, recordOf(HLAinteger32BE(1), HLAoctet(2)));
  array.set(1, recordOf(HLAinteger32BE(3), HLAoctet(4)));
  CHECK_ENCODING(array, blank, "00000001 02 000000 00000003 04");
}

TEST(anEmptyFixedArrayStartsOnItsBoundaryToo) {
  const HLAfixedArray empty(HLAinteger32BE(), 0);
  CHECK_ENCODING(recordOf(HLAoctet(1), empty, HLAoctet(2)), recordOf(HLAoctet(), empty, HLAoctet()),
                 "01 000000 02");
}

TEST(aVariableArrayPadsBetweenItsCountAndItsElements) {
  const HLAfloat64BE number;
  CHECK_ENCODING(arrayOf(number, HLAfloat64BE(1.5), HLAfloat64BE(2)), arrayOf(number),
                 "00000002 00000000 3ff8000000000000 4000000000000000");
  CHECK_ENCODING(arrayOf(number), arrayOf(number, number), "00000000");

  const auto inner = arrayOf(HLAoctet());
  CHECK_ENCODING(
      arrayOf(inner, arrayOf(HLAoctet(), HLAoctet(7)), arrayOf(HLAoctet(), HLAoctet(8), HLAoctet(9))),
      arrayOf(inner, inner), "00000002 00000001 07 000000 00000002 0809");
}

TEST(aLargeArrayOutgrowsEveryBuffer) {
  HLAvariableArray array((HLAinteger32BE()));
  for (Integer32 value = 0; value < 50000; ++value) {
    array.addElement(HLAinteger32BE(value));
  }
  HLAvariableArray decoded((HLAinteger32BE()));
  decoded.decode(array.encode());
  CHECK(decoded.size() == 50000 && decoded.getEncodedLength() == 200004);
  CHECK_BYTES(decoded[100].encode(), "00000064");
  CHECK_BYTES(decoded[49999].encode(), "0000c34f");
}

TEST(elementsWithNoBytesCannotFillMemory) {
  HLAvariableArray array = arrayOf(HLAfixedRecord());
  CHECK_THROWS(EncoderException, array.decode(check::bytes("00000002 0000")));
  CHECK_BYTES(array.encode(), "00000000");
}

template <class Variant>
static Variant shortOrDouble() {
  Variant variant((HLAoctet()));
  variant.addVariant(HLAoctet(1), HLAinteger16BE());
  variant.addVariant(HLAoctet(2), HLAfloat64BE());
  return variant;
}

TEST(anAlternativeStartsOnTheWidestBoundaryOfThemAll) {
  const auto blank = shortOrDouble<HLAvariantRecord>();
  HLAvariantRecord variant(blank);
  variant.setVariant(HLAoctet(1), HLAinteger16BE(5));
  CHECK_ENCODING(variant, blank, "01 00000000000000 0005");
  variant.setDiscriminant(HLAoctet(2));
  CHECK_ENCODING(variant, blank, "02 00000000000000 0000000000000000");
  variant.setDiscriminant(HLAoctet(3));
  CHECK_ENCODING(variant, blank, "03");
  CHECK_THROWS(EncoderException, variant.getVariant());
}

TEST(compositesRefuseTheWrongElements) {
  auto record = recordOf(HLAoctet(1));
  CHECK_THROWS(EncoderException, record.set(0, HLAbyte()));
  CHECK_THROWS(EncoderException, record.set(1, HLAoctet()));
  CHECK_THROWS(EncoderException, record.get(1));
  CHECK_THROWS(EncoderException, record.appendElementPointer(nullptr));
  CHECK_BYTES(record.encode(), "01");
  CHECK_THROWS(EncoderException, arrayOf(record, recordOf(HLAoctet(), HLAoctet())));
  CHECK(!HLAfixedArray(record, 1).isSameTypeAs(HLAfixedArray(record, 2)));
  CHECK_THROWS(EncoderException, HLAfixedArray(record, SIZE_MAX));

  auto variant = shortOrDouble<HLAvariantRecord>();
  CHECK_THROWS(EncoderException, variant.addVariant(HLAoctet(1), HLAoctet()));
  CHECK_THROWS(EncoderException, variant.setVariant(HLAoctet(1), HLAfloat64BE()));
  CHECK_THROWS(EncoderException, variant.setVariant(HLAoctet(9), HLAfloat64BE()));
  CHECK_THROWS(EncoderException, variant.setDiscriminant(HLAinteger32BE()));
  CHECK_BYTES(variant.getDiscriminant().encode(), "02");
  CHECK(variant.isSameTypeAs(HLAoctet(1), HLAinteger16BE()) &&
        !variant.isSameTypeAs(HLAoctet(2), HLAinteger16BE()));
}

TEST(borrowedElementsAreReadAndWrittenInPlace) {
  HLAinteger16BE field(1);
  HLAfixedRecord inner;
  HLAfixedRecord outer = recordOf(HLAoctet(9));
  outer.appendElementPointer(&inner);
  inner.appendElementPointer(&field);
  const HLAfixedRecord copy(outer);
  outer.decode(check::bytes("09 00 0002"));
  CHECK(field.get() == 2);
  inner.set(0, HLAinteger16BE(3));
  CHECK(field.get() == 3);
  CHECK_BYTES(outer.encode(), "09 00 0003");
  CHECK_BYTES(copy.encode(), "09 00 0001");

  outer.setElementPointer(0, const_cast<DataElement*>(&outer.get(0)));
  outer.set(0, outer.get(0));
  CHECK_BYTES(outer.encode(), "09 00 0003");
}

// As the RPR FOM's null-terminated strings are often written.
class TerminatedString : public HLAASCIIstring {
 public:
  using HLAASCIIstring::HLAASCIIstring;

  std::unique_ptr<DataElement> clone() const override { return std::make_unique<TerminatedString>(*this); }
  size_t getEncodedLength() const override { return get().size() + 1; }
  unsigned int getOctetBoundary() const override { return 1; }

  void encodeInto(std::vector<Octet>& buffer) const override {
    const std::string text = get();
    buffer.insert(buffer.end(), text.c_str(), text.c_str() + text.size() + 1);
  }

  size_t decodeFrom(const std::vector<Octet>& buffer, size_t index) override {
    std::string text;
    while (index < buffer.size() && buffer[index] != 0) {
      text += buffer[index++];
    }
    set(text);
    return index + 1;
  }
};

TEST(aFederatesOwnElementsNestInOurs) {
  CHECK_ENCODING(recordOf(HLAoctet(1), TerminatedString("abc"), HLAinteger32BE(2), TerminatedString("d")),
                 recordOf(HLAoctet(), TerminatedString(), HLAinteger32BE(), TerminatedString()),
                 "01 61626300 000000 00000002 6400");
}

// It does not override clone(), as is common.
struct Position : HLAfixedRecord {
  explicit Position(Integer16 value) : x(value) { appendElementPointer(&x); }
  HLAinteger16BE x;
};

struct Colour : HLAoctet {
  using HLAoctet::HLAoctet;
};

TEST(subclassesServeAsTheirBases) {
  Position position(7);
  HLAvariableArray positions = arrayOf(Position(0), Position(5));
  positions.addElementPointer(&position);
  CHECK_BYTES(positions.encode(), "00000002 0005 0007");
  positions.decode(check::bytes("00000002 0001 0002"));
  CHECK_BYTES(position.encode(), "0002");
  CHECK_BYTES(arrayOf(Colour(), Colour(3)).encode(), "00000001 03");
}

// Whatever is accepted must encode again to the length that the element then claims.
TEST(damagedEncodingsAreRefusedOrConsistent) {
  const auto variant = shortOrDouble<HLAvariantRecord>();
  const auto entry =
      recordOf(HLAunicodeString(L"ab"), variant, HLAopaqueData("c", 1), arrayOf(HLAoctet(), HLAoctet(1)));
  const VariableLengthData sound = arrayOf(entry, entry, entry).encode();
  HLAvariableArray target(entry);
  std::mt19937 random(1516);
  int refused = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string damaged(static_cast<const char*>(sound.data()), sound.size());
    damaged[random() % damaged.size()] = static_cast<char>(random());
    refused += check::throws<EncoderException>([&] {
      target.decode({damaged.data(), damaged.size()});
    })
                   ? 1
                   : 0;
    CHECK(target.encode().size() == target.getEncodedLength());
  }
  CHECK(refused > 0 && refused < 3000);
}

#if PARTITA_EDITION >= 2025

TEST(anExtendableVariantStatesItsAlternativesLength) {
  const auto blank = shortOrDouble<HLAextendableVariantRecord>();
  HLAextendableVariantRecord variant(blank);
  CHECK_ENCODING(variant.setVariant(HLAoctet(1), HLAinteger16BE(5)), blank, "01 000000 00000002 0005");
  CHECK_ENCODING(variant.setDiscriminant(HLAoctet(3)), blank, "03 000000 00000000");
  CHECK_THROWS(EncoderException, variant.decode(check::bytes("01 000000 00000001 0005")));

  HLAextendableVariantRecord wide((HLAinteger64BE()));
  wide.addVariant(HLAinteger64BE(1), HLAoctet(5));
  CHECK_ENCODING(wide, wide, "0000000000000001 00000001 00000000 05");
}

TEST(anUnknownAlternativeIsSkipped) {
  auto record = recordOf(shortOrDouble<HLAextendableVariantRecord>(), HLAoctet());
  record.decode(check::bytes("09 000000 00000003 aabbcc 07"));
  CHECK_BYTES(record[1].encode(), "07");
}

TEST(typedCompositesGiveTypedElements) {
  HLAvariableArrayT<HLAinteger16BE> variable;
  variable.addElement(HLAinteger16BE(1)).addElement(HLAinteger16BE(2)).set(0, HLAinteger16BE(3));
  CHECK(variable[0].get() == 3);
  CHECK_ENCODING(variable, HLAvariableArrayT<HLAinteger16BE>(), "00000002 0003 0002");

  HLAfixedArrayT<HLAoctet> fixed(2);
  CHECK(fixed.set(1, HLAoctet(4)).get(1).get() == 4);
  CHECK_ENCODING(fixed, HLAfixedArrayT<HLAoctet>(2), "00 04");

  HLAvariantRecordT<HLAoctet> variant;
  CHECK(variant.addVariant(HLAoctet(1), HLAinteger16BE(5)).getDiscriminant().get() == 1);
  CHECK_ENCODING(variant, variant, "01 00 0005");

  HLAextendableVariantRecordT<HLAoctet> extendable;
  CHECK_ENCODING(extendable.addVariant(HLAoctet(1), HLAoctet(5)), extendable, "01 000000 00000001 05");
}

#endif
