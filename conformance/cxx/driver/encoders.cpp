#if PARTITA_EDITION >= 2010

#include <RTI/encoding/BasicDataElements.h>
#include <RTI/encoding/HLAfixedArray.h>
#include <RTI/encoding/HLAfixedRecord.h>
#include <RTI/encoding/HLAvariableArray.h>

#include "services.h"

namespace conformance {
namespace {

std::unique_ptr<DataElement> build(const Value& element) {
  const Value& value = element.items.at(0);
  const std::string& kind = value.key;
  if (kind == "Octet") {
    return std::make_unique<HLAoctet>(static_cast<Octet>(value.number));
  }
  if (kind == "Integer32Be") {
    return std::make_unique<HLAinteger32BE>(static_cast<Integer32>(value.number));
  }
  if (kind == "Float64Be") {
    return std::make_unique<HLAfloat64BE>(value.real);
  }
  if (kind == "UnicodeString") {
    return std::make_unique<HLAunicodeString>(value.text);
  }
  if (kind == "FixedRecord") {
    auto record = std::make_unique<HLAfixedRecord>();
    for (const Value& field : value.items) {
      record->appendElement(*build(field));
    }
    return record;
  }
  if (kind == "FixedArray") {
    auto array = std::make_unique<HLAfixedArray>(*build(value.items.at(0)), value.items.size());
    for (std::size_t index = 0; index < value.items.size(); ++index) {
      array->set(index, *build(value.items[index]));
    }
    return array;
  }
  auto array = std::make_unique<HLAvariableArray>(*build(value.items.at(0)));
  for (const Value& item : value.items) {
    array->addElement(*build(item));
  }
  return array;
}

}  // namespace

VariableLengthData encode(const Value& element, const VariableLengthData* bytes) {
  const auto tree = build(element);
  if (bytes != nullptr) {
    tree->decode(*bytes);
  }
  const VariableLengthData encoding = tree->encode();
  if (encoding.size() != tree->getEncodedLength()) {
    throw std::length_error("getEncodedLength differs from the encoding's length");
  }
  return encoding;
}

}  // namespace conformance

#endif
