// IEEE 1516.1-2010 C++ API, as implemented by Partita. See NOTICE.

#ifndef RTI_HLAopaqueData_h_
#define RTI_HLAopaqueData_h_

#include <RTI/SpecificConfig.h>
#include <RTI/encoding/DataElement.h>
#include <RTI/encoding/EncodingConfig.h>

namespace rti1516e {

class HLAopaqueDataImplementation;
class VariableLengthData;

// Uninterpreted bytes, encoded after their count.
class RTI_EXPORT HLAopaqueData : public DataElement {
 public:
  HLAopaqueData();
  HLAopaqueData(const Octet* inData, size_t dataSize);
  HLAopaqueData(Octet** inData, size_t bufferSize, size_t dataSize);
  HLAopaqueData(const HLAopaqueData& rhs);
  virtual ~HLAopaqueData();

  virtual PARTITA_OWNED(DataElement) clone() const;
  virtual VariableLengthData encode() const;
  virtual void encode(VariableLengthData& inData) const;
  virtual void encodeInto(std::vector<Octet>& buffer) const;
  virtual void decode(const VariableLengthData& inData);
  virtual size_t decodeFrom(const std::vector<Octet>& buffer, size_t index);
  virtual size_t getEncodedLength() const;
  virtual unsigned int getOctetBoundary() const;

  virtual size_t bufferLength() const;
  virtual size_t dataLength() const;

  // Keeps the bytes in the caller's buffer, which must outlive this object and cannot grow.
  virtual void setDataPointer(Octet** inData, size_t bufferSize, size_t dataSize);
  virtual void set(const Octet* inData, size_t dataSize);
  virtual const Octet* get() const;
  operator const Octet*() const;

 protected:
  HLAopaqueDataImplementation* _impl;

 private:
  HLAopaqueData& operator=(const HLAopaqueData& rhs);
};

}  // namespace rti1516e

#endif  // RTI_HLAopaqueData_h_
