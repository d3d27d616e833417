// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/encoding/DataElement.h>
#include <RTI/encoding/EncodingConfig.h>

namespace rti1516_2025 {

class HLAlogicalTimeIntervalImplementation;
class LogicalTimeInterval;
class RTIambassador;
class VariableLengthData;

// A logical time interval, encoded as a counted array of bytes.
class RTI_EXPORT HLAlogicalTimeInterval : public DataElement {
 public:
  explicit HLAlogicalTimeInterval(const RTIambassador* ambassador);
  explicit HLAlogicalTimeInterval(const RTIambassador* ambassador,
                                  const LogicalTimeInterval& logicalTimeInterval);
  HLAlogicalTimeInterval(const HLAlogicalTimeInterval& rhs);
  HLAlogicalTimeInterval() = delete;
  ~HLAlogicalTimeInterval() override;

  std::unique_ptr<DataElement> clone() const override;
  VariableLengthData encode() const override;
  void encode(VariableLengthData& inData) const override;
  void encodeInto(std::vector<Octet>& buffer) const override;
  HLAlogicalTimeInterval& decode(const VariableLengthData& inData) override;
  size_t decodeFrom(const std::vector<Octet>& buffer, size_t index) override;
  size_t getEncodedLength() const override;
  unsigned int getOctetBoundary() const override;
  bool isSameTypeAs(const DataElement& inData) const override;

  virtual HLAlogicalTimeInterval& set(const LogicalTimeInterval& value);
  virtual void get(LogicalTimeInterval& interval);
  HLAlogicalTimeInterval& operator=(const HLAlogicalTimeInterval& rhs) = delete;

 protected:
  HLAlogicalTimeIntervalImplementation* _impl;
};

}  // namespace rti1516_2025
