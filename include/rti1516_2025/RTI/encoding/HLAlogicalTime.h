// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/encoding/DataElement.h>
#include <RTI/encoding/EncodingConfig.h>

namespace rti1516_2025 {

class HLAlogicalTimeImplementation;
class LogicalTime;
class RTIambassador;
class VariableLengthData;

// A logical time, encoded as a counted array of bytes.
class RTI_EXPORT HLAlogicalTime : public DataElement {
 public:
  explicit HLAlogicalTime(const RTIambassador* ambassador);
  explicit HLAlogicalTime(const RTIambassador* ambassador, const LogicalTime& logicalTime);
  HLAlogicalTime(const HLAlogicalTime& rhs);
  HLAlogicalTime() = delete;
  ~HLAlogicalTime() override;

  std::unique_ptr<DataElement> clone() const override;
  VariableLengthData encode() const override;
  void encode(VariableLengthData& inData) const override;
  void encodeInto(std::vector<Octet>& buffer) const override;
  HLAlogicalTime& decode(const VariableLengthData& inData) override;
  size_t decodeFrom(const std::vector<Octet>& buffer, size_t index) override;
  size_t getEncodedLength() const override;
  unsigned int getOctetBoundary() const override;
  bool isSameTypeAs(const DataElement& inData) const override;

  virtual HLAlogicalTime& set(const LogicalTime& value);
  virtual void get(LogicalTime& time);
  HLAlogicalTime& operator=(const HLAlogicalTime& rhs) = delete;

 protected:
  HLAlogicalTimeImplementation* _impl;
};

}  // namespace rti1516_2025
