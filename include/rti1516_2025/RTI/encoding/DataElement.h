// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/encoding/EncodingConfig.h>
#include <RTI/encoding/EncodingExceptions.h>

#include <memory>

namespace rti1516_2025 {

class VariableLengthData;

// A value that encodes itself by the rules of IEEE 1516.2. Every failure is an EncoderException.
class RTI_EXPORT DataElement {
 public:
  virtual ~DataElement() = 0;

  virtual std::unique_ptr<DataElement> clone() const = 0;
  virtual VariableLengthData encode() const = 0;
  virtual void encode(VariableLengthData& inData) const = 0;

  // Appends the encoding, aligned with respect to the start of the buffer.
  virtual void encodeInto(std::vector<Octet>& buffer) const = 0;
  virtual DataElement& decode(const VariableLengthData& inData) = 0;

  // Reads from `index` on, and returns the index after the last byte read.
  virtual size_t decodeFrom(const std::vector<Octet>& buffer, size_t index) = 0;
  virtual size_t getEncodedLength() const = 0;
  virtual unsigned int getOctetBoundary() const = 0;

  // Whether the two have the same class and, for composites, the same member types.
  virtual bool isSameTypeAs(const DataElement& inData) const;
  virtual Integer64 hash() const;
};

}  // namespace rti1516_2025
