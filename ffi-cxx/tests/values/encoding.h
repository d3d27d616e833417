#pragma once

#include "../check.h"

#include <RTI/encoding/BasicDataElements.h>
#include <RTI/encoding/HLAfixedArray.h>
#include <RTI/encoding/HLAfixedRecord.h>
#include <RTI/encoding/HLAopaqueData.h>
#include <RTI/encoding/HLAvariableArray.h>
#include <RTI/encoding/HLAvariantRecord.h>

// Holds every way to encode `element`, and to decode into `blank`, against the same fixed bytes.
inline void checkEncoding(const char* file, int line, const DataElement& element, const DataElement& blank,
                          const std::string& digits) {
  const auto expect = [&](bool right, const char* what) { right ? void() : check::fail(file, line, what); };
  const VariableLengthData expected = check::bytes(digits);
  check::sameBytes(file, line, element.encode(), digits);
  check::sameBytes(file, line, element.clone()->encode(), digits);
  expect(element.getEncodedLength() == expected.size(), "wrong length");

  const auto decoded = blank.clone();
  decoded->decode(expected);
  check::sameBytes(file, line, decoded->encode(), digits);
  expect(decoded->hash() == element.hash() && decoded->isSameTypeAs(element), "wrong hash or type");

  // After one byte, the element must pad to its boundary.
  std::vector<Octet> buffer{1};
  element.encodeInto(buffer);
  const std::string padding(2 * (element.getOctetBoundary() - 1), '0');
  check::sameBytes(file, line, VariableLengthData(buffer.data(), buffer.size()), "01" + padding + digits);
  expect(blank.clone()->decodeFrom(buffer, 1) == buffer.size(), "wrong index after decoding");

  for (size_t size = 0; size < expected.size(); ++size) {
    const VariableLengthData cut(expected.data(), size);
    expect(check::throws<EncoderException>([&] { blank.clone()->decode(cut); }),
           "a cut encoding was accepted");
  }
}

#define CHECK_ENCODING(element, blank, digits) checkEncoding(__FILE__, __LINE__, element, blank, digits)

template <class... Fields>
HLAfixedRecord recordOf(const Fields&... fields) {
  HLAfixedRecord record;
  (record.appendElement(fields), ...);
  return record;
}

template <class... Elements>
HLAvariableArray arrayOf(const DataElement& prototype, const Elements&... elements) {
  HLAvariableArray array(prototype);
  (array.addElement(elements), ...);
  return array;
}
