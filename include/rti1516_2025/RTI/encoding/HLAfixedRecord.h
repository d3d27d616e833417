// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/encoding/DataElement.h>
#include <RTI/encoding/EncodingConfig.h>

namespace rti1516_2025 {

class HLAfixedRecordImplementation;
class VariableLengthData;

// A sequence of fields, each aligned on its own boundary.
class RTI_EXPORT HLAfixedRecord : public DataElement {
 public:
  HLAfixedRecord();
  HLAfixedRecord(const HLAfixedRecord& rhs);
  ~HLAfixedRecord() override;

  std::unique_ptr<DataElement> clone() const override;
  VariableLengthData encode() const override;
  void encode(VariableLengthData& inData) const override;
  void encodeInto(std::vector<Octet>& buffer) const override;
  HLAfixedRecord& decode(const VariableLengthData& inData) override;
  size_t decodeFrom(const std::vector<Octet>& buffer, size_t index) override;
  size_t getEncodedLength() const override;
  unsigned int getOctetBoundary() const override;
  bool isSameTypeAs(const DataElement& inData) const override;

  virtual bool hasElementSameTypeAs(size_t index, const DataElement& inData) const;
  virtual size_t size() const;

  // The ...Pointer functions borrow an element, which must outlive this object; the others copy.
  virtual HLAfixedRecord& appendElement(const DataElement& dataElement);
  virtual HLAfixedRecord& appendElementPointer(DataElement* dataElement);
  virtual HLAfixedRecord& set(size_t index, const DataElement& dataElement);
  virtual HLAfixedRecord& setElementPointer(size_t index, DataElement* dataElement);
  virtual const DataElement& get(size_t index) const;
  const DataElement& operator[](size_t index) const;
  HLAfixedRecord& operator=(const HLAfixedRecord& rhs) = delete;

 protected:
  HLAfixedRecordImplementation* _impl;
};

}  // namespace rti1516_2025
