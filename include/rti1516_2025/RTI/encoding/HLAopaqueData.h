// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/encoding/DataElement.h>
#include <RTI/encoding/EncodingConfig.h>

namespace rti1516_2025 {

class HLAopaqueDataImplementation;
class VariableLengthData;

// Uninterpreted bytes, encoded after their count.
class RTI_EXPORT HLAopaqueData : public DataElement {
 public:
  HLAopaqueData();
  HLAopaqueData(const Octet* inData, size_t dataSize);
  HLAopaqueData(Octet** inData, size_t bufferSize, size_t dataSize);
  HLAopaqueData(const HLAopaqueData& rhs);
  ~HLAopaqueData() override;

  std::unique_ptr<DataElement> clone() const override;
  VariableLengthData encode() const override;
  void encode(VariableLengthData& inData) const override;
  void encodeInto(std::vector<Octet>& buffer) const override;
  HLAopaqueData& decode(const VariableLengthData& inData) override;
  size_t decodeFrom(const std::vector<Octet>& buffer, size_t index) override;
  size_t getEncodedLength() const override;
  unsigned int getOctetBoundary() const override;

  virtual size_t bufferLength() const;
  virtual size_t dataLength() const;

  // Keeps the bytes in the caller's buffer, which must outlive this object and cannot grow.
  virtual HLAopaqueData& setDataPointer(Octet** inData, size_t bufferSize, size_t dataSize);
  virtual HLAopaqueData& set(const Octet* inData, size_t dataSize);
  virtual const Octet* get() const;
  HLAopaqueData& operator=(const HLAopaqueData& rhs) = delete;

 protected:
  HLAopaqueDataImplementation* _impl;
};

}  // namespace rti1516_2025
