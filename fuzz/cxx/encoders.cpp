// The libFuzzer target for the C++ encoders. The first bytes of an input describe a data type, and the rest
// is decoded as a value of it.

#include "edition.h"

#include <RTI/encoding/BasicDataElements.h>
#include <RTI/encoding/HLAfixedArray.h>
#include <RTI/encoding/HLAfixedRecord.h>
#include <RTI/encoding/HLAopaqueData.h>
#include <RTI/encoding/HLAvariableArray.h>
#include <RTI/encoding/HLAvariantRecord.h>
#if PARTITA_EDITION >= 2025
#include <RTI/encoding/HLAextendableVariantRecord.h>
#endif

#include <cstdlib>
#include <cstring>
#include <memory>
#include <vector>

namespace {

using namespace PARTITA_NAMESPACE;
using Element = std::unique_ptr<DataElement>;

struct Input {
  const uint8_t* data;
  size_t size;

  size_t next(size_t bound) {
    if (size == 0) {
      return 0;
    }
    --size;
    return *data++ % bound;
  }
};

template <class... Basic>
Element oneOf(Input& input) {
  Element (*const makers[])() = {[]() -> Element { return std::make_unique<Basic>(); }...};
  return makers[input.next(sizeof...(Basic))]();
}

Element makeType(Input& input, int depth);

template <class Variant>
Element makeVariant(Input& input, int depth) {
  auto variant = std::make_unique<Variant>(HLAoctet());
  for (size_t count = input.next(4); count > 0; --count) {
    variant->addVariant(HLAoctet(static_cast<Octet>(count)), *makeType(input, depth));
  }
  return variant;
}

Element makeType(Input& input, int depth) {
  switch (depth-- == 0 ? 0 : input.next(6)) {
    case 1:
      return std::make_unique<HLAvariableArray>(*makeType(input, depth));
    case 2: {
      const Element prototype = makeType(input, depth);
      return std::make_unique<HLAfixedArray>(*prototype, input.next(4));
    }
    case 3: {
      auto record = std::make_unique<HLAfixedRecord>();
      for (size_t count = input.next(4); count > 0; --count) {
        record->appendElement(*makeType(input, depth));
      }
      return record;
    }
    case 4:
      return makeVariant<HLAvariantRecord>(input, depth);
#if PARTITA_EDITION >= 2025
    case 5:
      return makeVariant<HLAextendableVariantRecord>(input, depth);
#endif
    default:
      return oneOf<HLAoctet, HLAASCIIchar, HLAASCIIstring, HLAboolean, HLAfloat32BE, HLAfloat64LE,
                   HLAinteger16BE, HLAinteger32LE, HLAinteger64BE, HLAoctetPairBE, HLAunicodeChar,
                   HLAunicodeString, HLAopaqueData>(input);
  }
}

void require(bool holds) {
  if (!holds) {
    std::abort();
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  Input input{data, size};
  const Element value = makeType(input, 4);
  const Element copy = value->clone();
  try {
    if (size % 2 == 0) {
      value->decode(VariableLengthData(input.data, input.size));
    } else {
      require(value->decodeFrom({input.data, input.data + input.size}, 0) <= input.size);
    }
  } catch (const EncoderException&) {
    // What is left after a failure must still be a value.
  }
  const VariableLengthData first = value->encode();
  require(first.size() == value->getEncodedLength());
  copy->decode(first);
  const VariableLengthData second = copy->encode();
  require(first.size() == second.size());
  require(first.size() == 0 || std::memcmp(first.data(), second.data(), first.size()) == 0);
  return 0;
}
