// IEEE 1516.1-2010 C++ API, as implemented by Partita. See NOTICE.

#ifndef RTI_HLAvariableArray_h_
#define RTI_HLAvariableArray_h_

#include <RTI/SpecificConfig.h>
#include <RTI/encoding/DataElement.h>
#include <RTI/encoding/EncodingConfig.h>

namespace rti1516e {

class HLAvariableArrayImplementation;
class VariableLengthData;

// Any number of elements of one type, encoded after their count.
class RTI_EXPORT HLAvariableArray : public DataElement {
 public:
  explicit HLAvariableArray(const DataElement& prototype);
  HLAvariableArray(const HLAvariableArray& rhs);
  virtual ~HLAvariableArray();

  virtual PARTITA_OWNED(DataElement) clone() const;
  virtual VariableLengthData encode() const;
  virtual void encode(VariableLengthData& inData) const;
  virtual void encodeInto(std::vector<Octet>& buffer) const;
  virtual void decode(const VariableLengthData& inData);
  virtual size_t decodeFrom(const std::vector<Octet>& buffer, size_t index);
  virtual size_t getEncodedLength() const;
  virtual unsigned int getOctetBoundary() const;
  virtual bool isSameTypeAs(const DataElement& inData) const;

  virtual size_t size() const;
  virtual bool hasPrototypeSameTypeAs(const DataElement& dataElement) const;

  // The ...Pointer functions borrow an element, which must outlive this object; the others copy.
  virtual void addElement(const DataElement& dataElement);
  virtual void addElementPointer(DataElement* dataElement);
  virtual void set(size_t index, const DataElement& dataElement);
  virtual void setElementPointer(size_t index, DataElement* dataElement);
  virtual const DataElement& get(size_t index) const;
  const DataElement& operator[](size_t index) const;

 protected:
  HLAvariableArrayImplementation* _impl;

 private:
  HLAvariableArray();
  HLAvariableArray& operator=(const HLAvariableArray& rhs);
};

}  // namespace rti1516e

#endif  // RTI_HLAvariableArray_h_
