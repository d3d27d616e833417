// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/encoding/DataElement.h>
#include <RTI/encoding/EncodingConfig.h>

namespace rti1516_2025 {

class HLAvariantRecordImplementation;
class VariableLengthData;

// A discriminant, followed by the alternative that it selects, if there is one.
class RTI_EXPORT HLAvariantRecord : public DataElement {
 public:
  explicit HLAvariantRecord(const DataElement& discriminantPrototype);
  HLAvariantRecord(const HLAvariantRecord& rhs);
  HLAvariantRecord() = delete;
  ~HLAvariantRecord() override;

  std::unique_ptr<DataElement> clone() const override;
  VariableLengthData encode() const override;
  void encode(VariableLengthData& inData) const override;
  void encodeInto(std::vector<Octet>& buffer) const override;
  HLAvariantRecord& decode(const VariableLengthData& inData) override;
  size_t decodeFrom(const std::vector<Octet>& buffer, size_t index) override;
  size_t getEncodedLength() const override;
  unsigned int getOctetBoundary() const override;
  bool isSameTypeAs(const DataElement& inData) const override;

  virtual bool isSameTypeAs(const DataElement& discriminant, const DataElement& inData) const;
  virtual bool hasMatchingDiscriminantTypeAs(const DataElement& dataElement) const;

  // The ...Pointer functions borrow an element, which must outlive this object; the others copy.
  virtual HLAvariantRecord& addVariant(const DataElement& discriminant, const DataElement& valuePrototype);
  virtual HLAvariantRecord& addVariantPointer(const DataElement& discriminant, DataElement* valuePtr);
  virtual HLAvariantRecord& setDiscriminant(const DataElement& discriminant);
  virtual HLAvariantRecord& setVariant(const DataElement& discriminant, const DataElement& value);
  virtual HLAvariantRecord& setVariantPointer(const DataElement& discriminant, DataElement* valuePtr);
  virtual const DataElement& getDiscriminant() const;
  virtual const DataElement& getVariant() const;
  HLAvariantRecord& operator=(const HLAvariantRecord& rhs) = delete;

 protected:
  HLAvariantRecordImplementation* _impl;
};

// An HLAvariantRecord whose discriminant is of class T.
template <class T>
class HLAvariantRecordT : public HLAvariantRecord {
 public:
  HLAvariantRecordT() : HLAvariantRecord(T()) {}
  HLAvariantRecordT(const HLAvariantRecordT& rhs) = default;
  ~HLAvariantRecordT() override = default;
  HLAvariantRecordT& operator=(const HLAvariantRecordT& rhs) = delete;

  std::unique_ptr<DataElement> clone() const override {
    return std::unique_ptr<DataElement>(new HLAvariantRecordT(*this));
  }

  using HLAvariantRecord::addVariant;
  using HLAvariantRecord::addVariantPointer;
  using HLAvariantRecord::isSameTypeAs;
  using HLAvariantRecord::setDiscriminant;
  using HLAvariantRecord::setVariant;
  using HLAvariantRecord::setVariantPointer;

  virtual bool isSameTypeAs(const T& discriminant, const DataElement& inData) const {
    return HLAvariantRecord::isSameTypeAs(discriminant, inData);
  }
  virtual HLAvariantRecordT& addVariant(const T& discriminant, const DataElement& valuePrototype) {
    HLAvariantRecord::addVariant(discriminant, valuePrototype);
    return *this;
  }
  virtual HLAvariantRecordT& addVariantPointer(const T& discriminant, DataElement* valuePtr) {
    HLAvariantRecord::addVariantPointer(discriminant, valuePtr);
    return *this;
  }
  virtual HLAvariantRecordT& setDiscriminant(const T& discriminant) {
    HLAvariantRecord::setDiscriminant(discriminant);
    return *this;
  }
  virtual HLAvariantRecordT& setVariant(const T& discriminant, const DataElement& value) {
    HLAvariantRecord::setVariant(discriminant, value);
    return *this;
  }
  virtual HLAvariantRecordT& setVariantPointer(const T& discriminant, DataElement* valuePtr) {
    HLAvariantRecord::setVariantPointer(discriminant, valuePtr);
    return *this;
  }
  const T& getDiscriminant() const override {
    return dynamic_cast<const T&>(HLAvariantRecord::getDiscriminant());
  }
};

}  // namespace rti1516_2025
