// IEEE 1516.1-2010 C++ API, as implemented by Partita. See NOTICE.

#ifndef RTI_HLAfixedArray_h_
#define RTI_HLAfixedArray_h_

#include <RTI/SpecificConfig.h>
#include <RTI/encoding/DataElement.h>
#include <RTI/encoding/EncodingConfig.h>

namespace rti1516e {

class HLAfixedArrayImplementation;
class VariableLengthData;

// A set number of elements of one type, encoded with no count.
class RTI_EXPORT HLAfixedArray : public DataElement {
 public:
  explicit HLAfixedArray(const DataElement& prototype, size_t length);
  HLAfixedArray(const HLAfixedArray& rhs);
  virtual ~HLAfixedArray();

  virtual PARTITA_OWNED(DataElement) clone() const;
  virtual VariableLengthData encode() const;
  virtual void encode(VariableLengthData& inData) const;
  virtual void encodeInto(std::vector<Octet>& buffer) const;
  virtual void decode(const VariableLengthData& inData);
  virtual size_t decodeFrom(const std::vector<Octet>& buffer, size_t index);
  virtual size_t getEncodedLength() const;
  virtual unsigned int getOctetBoundary() const;
  virtual bool isSameTypeAs(const DataElement& inData) const;

  virtual bool hasPrototypeSameTypeAs(const DataElement& dataElement) const;
  virtual size_t size() const;

  // The ...Pointer functions borrow an element, which must outlive this object; the others copy.
  virtual void set(size_t index, const DataElement& dataElement);
  virtual void setElementPointer(size_t index, DataElement* dataElement);
  virtual const DataElement& get(size_t index) const;
  const DataElement& operator[](size_t index) const;

 protected:
  HLAfixedArrayImplementation* _impl;

 private:
  HLAfixedArray();
  HLAfixedArray& operator=(const HLAfixedArray& rhs);
};

}  // namespace rti1516e

#endif  // RTI_HLAfixedArray_h_
