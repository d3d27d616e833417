// IEEE 1516.1-2010 C++ API, as implemented by Partita. See NOTICE.

#ifndef RTI_HLAfixedRecord_h_
#define RTI_HLAfixedRecord_h_

#include <RTI/SpecificConfig.h>
#include <RTI/encoding/DataElement.h>
#include <RTI/encoding/EncodingConfig.h>

namespace rti1516e {

class HLAfixedRecordImplementation;
class VariableLengthData;

// A sequence of fields, each aligned on its own boundary.
class RTI_EXPORT HLAfixedRecord : public DataElement {
 public:
  HLAfixedRecord();
  HLAfixedRecord(const HLAfixedRecord& rhs);
  virtual ~HLAfixedRecord();

  virtual PARTITA_OWNED(DataElement) clone() const;
  virtual VariableLengthData encode() const;
  virtual void encode(VariableLengthData& inData) const;
  virtual void encodeInto(std::vector<Octet>& buffer) const;
  virtual void decode(const VariableLengthData& inData);
  virtual size_t decodeFrom(const std::vector<Octet>& buffer, size_t index);
  virtual size_t getEncodedLength() const;
  virtual unsigned int getOctetBoundary() const;
  virtual bool isSameTypeAs(const DataElement& inData) const;

  virtual bool hasElementSameTypeAs(size_t index, const DataElement& inData) const;
  virtual size_t size() const;

  // The ...Pointer functions borrow an element, which must outlive this object; the others copy.
  virtual void appendElement(const DataElement& dataElement);
  virtual void appendElementPointer(DataElement* dataElement);
  virtual void set(size_t index, const DataElement& dataElement);
  virtual void setElementPointer(size_t index, DataElement* dataElement);
  virtual const DataElement& get(size_t index) const;
  const DataElement& operator[](size_t index) const;

 protected:
  HLAfixedRecordImplementation* _impl;

 private:
  HLAfixedRecord& operator=(const HLAfixedRecord& rhs);
};

}  // namespace rti1516e

#endif  // RTI_HLAfixedRecord_h_
