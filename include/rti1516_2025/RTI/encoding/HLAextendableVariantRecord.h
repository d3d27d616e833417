// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/encoding/DataElement.h>
#include <RTI/encoding/EncodingConfig.h>

namespace rti1516_2025 {

class HLAextendableVariantRecordImplementation;
class VariableLengthData;

// A variant record that encodes the length of its alternative, so that a receiver can skip one that it
// does not know.
class RTI_EXPORT HLAextendableVariantRecord : public DataElement {
 public:
  explicit HLAextendableVariantRecord(const DataElement& discriminantPrototype);
  HLAextendableVariantRecord(const HLAextendableVariantRecord& rhs);
  HLAextendableVariantRecord() = delete;
  ~HLAextendableVariantRecord() override;

  std::unique_ptr<DataElement> clone() const override;
  VariableLengthData encode() const override;
  void encode(VariableLengthData& inData) const override;
  void encodeInto(std::vector<Octet>& buffer) const override;
  HLAextendableVariantRecord& decode(const VariableLengthData& inData) override;
  size_t decodeFrom(const std::vector<Octet>& buffer, size_t index) override;
  size_t getEncodedLength() const override;
  unsigned int getOctetBoundary() const override;
  bool isSameTypeAs(const DataElement& inData) const override;

  virtual bool isSameTypeAs(const DataElement& discriminant, const DataElement& inData) const;
  virtual bool hasMatchingDiscriminantTypeAs(const DataElement& dataElement) const;

  // The ...Pointer functions borrow an element, which must outlive this object; the others copy.
  virtual HLAextendableVariantRecord& addVariant(const DataElement& discriminant,
                                                 const DataElement& valuePrototype);
  virtual HLAextendableVariantRecord& addVariantPointer(const DataElement& discriminant,
                                                        DataElement* valuePtr);
  virtual HLAextendableVariantRecord& setDiscriminant(const DataElement& discriminant);
  virtual HLAextendableVariantRecord& setVariant(const DataElement& discriminant, const DataElement& value);
  virtual HLAextendableVariantRecord& setVariantPointer(const DataElement& discriminant,
                                                        DataElement* valuePtr);
  virtual const DataElement& getDiscriminant() const;
  virtual const DataElement& getVariant() const;
  HLAextendableVariantRecord& operator=(const HLAextendableVariantRecord& rhs) = delete;

 protected:
  HLAextendableVariantRecordImplementation* _impl;
};

// An HLAextendableVariantRecord whose discriminant is of class T.
template <class T>
class HLAextendableVariantRecordT : public HLAextendableVariantRecord {
 public:
  HLAextendableVariantRecordT() : HLAextendableVariantRecord(T()) {}
  HLAextendableVariantRecordT(const HLAextendableVariantRecordT& rhs) = default;
  ~HLAextendableVariantRecordT() override = default;
  HLAextendableVariantRecordT& operator=(const HLAextendableVariantRecordT& rhs) = delete;

  std::unique_ptr<DataElement> clone() const override {
    return std::unique_ptr<DataElement>(new HLAextendableVariantRecordT(*this));
  }

  using HLAextendableVariantRecord::addVariant;
  using HLAextendableVariantRecord::addVariantPointer;
  using HLAextendableVariantRecord::isSameTypeAs;
  using HLAextendableVariantRecord::setDiscriminant;
  using HLAextendableVariantRecord::setVariant;
  using HLAextendableVariantRecord::setVariantPointer;

  virtual bool isSameTypeAs(const T& discriminant, const DataElement& inData) const {
    return HLAextendableVariantRecord::isSameTypeAs(discriminant, inData);
  }
  virtual HLAextendableVariantRecordT& addVariant(const T& discriminant, const DataElement& valuePrototype) {
    HLAextendableVariantRecord::addVariant(discriminant, valuePrototype);
    return *this;
  }
  virtual HLAextendableVariantRecordT& addVariantPointer(const T& discriminant, DataElement* valuePtr) {
    HLAextendableVariantRecord::addVariantPointer(discriminant, valuePtr);
    return *this;
  }
  virtual HLAextendableVariantRecordT& setDiscriminant(const T& discriminant) {
    HLAextendableVariantRecord::setDiscriminant(discriminant);
    return *this;
  }
  virtual HLAextendableVariantRecordT& setVariant(const T& discriminant, const DataElement& value) {
    HLAextendableVariantRecord::setVariant(discriminant, value);
    return *this;
  }
  virtual HLAextendableVariantRecordT& setVariantPointer(const T& discriminant, DataElement* valuePtr) {
    HLAextendableVariantRecord::setVariantPointer(discriminant, valuePtr);
    return *this;
  }
  const T& getDiscriminant() const override {
    return dynamic_cast<const T&>(HLAextendableVariantRecord::getDiscriminant());
  }
};

}  // namespace rti1516_2025
