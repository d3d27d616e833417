// IEEE 1516.1-2010 C++ API, as implemented by Partita. See NOTICE.

#ifndef RTI_HLAvariantRecord_h_
#define RTI_HLAvariantRecord_h_

#include <RTI/SpecificConfig.h>
#include <RTI/encoding/DataElement.h>
#include <RTI/encoding/EncodingConfig.h>

namespace rti1516e {

class HLAvariantRecordImplementation;
class VariableLengthData;

// A discriminant, followed by the alternative that it selects, if there is one.
class RTI_EXPORT HLAvariantRecord : public DataElement {
 public:
  explicit HLAvariantRecord(const DataElement& discriminantPrototype);
  HLAvariantRecord(const HLAvariantRecord& rhs);
  virtual ~HLAvariantRecord();

  virtual PARTITA_OWNED(DataElement) clone() const;
  virtual VariableLengthData encode() const;
  virtual void encode(VariableLengthData& inData) const;
  virtual void encodeInto(std::vector<Octet>& buffer) const;
  virtual void decode(const VariableLengthData& inData);
  virtual size_t decodeFrom(const std::vector<Octet>& buffer, size_t index);
  virtual size_t getEncodedLength() const;
  virtual unsigned int getOctetBoundary() const;
  virtual bool isSameTypeAs(const DataElement& inData) const;

  virtual bool isSameTypeAs(const DataElement& discriminant, const DataElement& inData) const;
  virtual bool hasMatchingDiscriminantTypeAs(const DataElement& dataElement) const;

  // The ...Pointer functions borrow an element, which must outlive this object; the others copy.
  virtual void addVariant(const DataElement& discriminant, const DataElement& valuePrototype);
  virtual void addVariantPointer(const DataElement& discriminant, DataElement* valuePtr);
  virtual void setDiscriminant(const DataElement& discriminant);
  virtual void setVariant(const DataElement& discriminant, const DataElement& value);
  virtual void setVariantPointer(const DataElement& discriminant, DataElement* valuePtr);
  virtual const DataElement& getDiscriminant() const;
  virtual const DataElement& getVariant() const;

 protected:
  HLAvariantRecordImplementation* _impl;

 private:
  HLAvariantRecord();
  HLAvariantRecord& operator=(const HLAvariantRecord& rhs);
};

}  // namespace rti1516e

#endif  // RTI_HLAvariantRecord_h_
