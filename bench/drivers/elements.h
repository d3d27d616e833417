// The data elements of the encoder workload.

#pragma once

#include <RTI/encoding/BasicDataElements.h>
#include <RTI/encoding/HLAfixedRecord.h>
#include <RTI/encoding/HLAopaqueData.h>
#include <RTI/encoding/HLAvariableArray.h>
#include <RTI/encoding/HLAvariantRecord.h>

#include <functional>
#include <string>

#include "api.h"
#include "values.h"

// Performs Encode, Decode and BuildAndEncode.
using Coder = std::function<void(const Order&)>;

// `build` makes the element, and passes it on. Building it for each message is what federates commonly do.
template <class Build>
Coder coderOf(const Role* role, Build build) {
  std::shared_ptr<DataElement> element;
  build([&](const DataElement& built) { element = built.clone(); });
  element->decode(element->encode());
  const VariableLengthData encoded = element->encode();
  uint64_t checksum = 0;
  for (size_t index = 0; index < encoded.size(); ++index) {
    checksum += (index + 1) * static_cast<const unsigned char*>(encoded.data())[index];
  }
  bench_hear(role, Event_Encoding, checksum, encoded.size(), 0);
  return [=](const Order& order) {
    const auto repeat = [count = order.stamp](auto action) {
      for (uint64_t left = count; left > 0; --left) {
        action();
      }
    };
    if (order.service == Service_Encode) {
      repeat([&] { element->encode(); });
    } else if (order.service == Service_Decode) {
      repeat([&] { element->decode(encoded); });
    } else {
      repeat([&] { build([](const DataElement& built) { built.encode(); }); });
    }
  };
}

template <class Use>
void buildRecord(Use use) {
  HLAfixedRecord record;
  record.appendElement(HLAoctet(1));
  record.appendElement(HLAinteger32BE(2));
  for (int axis = 0; axis < 6; ++axis) {
    record.appendElement(HLAfloat64BE(axis));
  }
  record.appendElement(HLAinteger16LE(3));
  record.appendElement(HLAASCIIstring("marking"));
  use(record);
}

template <class Use>
void buildVariant(Use use) {
  HLAvariantRecord variant((HLAoctet()));
  variant.addVariant(HLAoctet(1), HLAfloat32BE());
  buildRecord([&](const DataElement& record) { variant.addVariant(HLAoctet(2), record); });
  variant.setDiscriminant(HLAoctet(2));
  use(variant);
}

template <class Use>
void buildArray(const DataElement& element, size_t count, Use use) {
  HLAvariableArray array(element);
  for (size_t index = 0; index < count; ++index) {
    array.addElement(element);
  }
  use(array);
}

inline Coder coderOf(const Role* role, uint32_t number, size_t size) {
  const std::wstring text(size, L'w');
  const std::string blob(10 * size, 'b');
  switch (number) {
    case 0:
      return coderOf(role, [](auto use) { buildRecord(use); });
    case 1:
      return coderOf(role, [](auto use) { use(HLAfloat64BE(1.5)); });
    case 2:
      return coderOf(role, [=](auto use) { use(HLAunicodeString(text)); });
    case 3:
      return coderOf(role, [=](auto use) { use(HLAopaqueData(blob.data(), blob.size())); });
    case 4:
      return coderOf(role, [=](auto use) { buildArray(HLAfloat64BE(1.5), 10 * size, use); });
    case 5:
      return coderOf(role, [=](auto use) {
        buildRecord([&](const DataElement& record) { buildArray(record, size, use); });
      });
    default:
      return coderOf(role, [](auto use) { buildVariant(use); });
  }
}
