// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/encoding/DataElement.h>
#include <RTI/encoding/EncodingConfig.h>

namespace rti1516_2025 {

class HLAfixedArrayImplementation;
class VariableLengthData;

// A set number of elements of one type, encoded with no count.
class RTI_EXPORT HLAfixedArray : public DataElement {
 public:
  explicit HLAfixedArray(const DataElement& prototype, size_t length);
  HLAfixedArray(const HLAfixedArray& rhs);
  ~HLAfixedArray() override;

  std::unique_ptr<DataElement> clone() const override;
  VariableLengthData encode() const override;
  void encode(VariableLengthData& inData) const override;
  void encodeInto(std::vector<Octet>& buffer) const override;
  HLAfixedArray& decode(const VariableLengthData& inData) override;
  size_t decodeFrom(const std::vector<Octet>& buffer, size_t index) override;
  size_t getEncodedLength() const override;
  unsigned int getOctetBoundary() const override;
  bool isSameTypeAs(const DataElement& inData) const override;

  virtual bool hasPrototypeSameTypeAs(const DataElement& dataElement) const;
  virtual size_t size() const;

  // The ...Pointer functions borrow an element, which must outlive this object; the others copy.
  virtual HLAfixedArray& set(size_t index, const DataElement& dataElement);
  virtual HLAfixedArray& setElementPointer(size_t index, DataElement* dataElement);
  virtual const DataElement& get(size_t index) const;
  virtual const DataElement& operator[](size_t index) const;

 protected:
  HLAfixedArrayImplementation* _impl;

 private:
  HLAfixedArray();
  HLAfixedArray& operator=(const HLAfixedArray& rhs);
};

// An HLAfixedArray whose elements are of class T.
template <class T>
class HLAfixedArrayT : public HLAfixedArray {
 public:
  explicit HLAfixedArrayT(size_t length) : HLAfixedArray(T(), length) {}
  HLAfixedArrayT(const HLAfixedArrayT& rhs) = default;
  ~HLAfixedArrayT() override = default;
  HLAfixedArrayT& operator=(const HLAfixedArrayT& rhs) = delete;

  std::unique_ptr<DataElement> clone() const override {
    return std::unique_ptr<DataElement>(new HLAfixedArrayT(*this));
  }

  using HLAfixedArray::set;
  using HLAfixedArray::setElementPointer;

  virtual HLAfixedArrayT& set(size_t index, const T& dataElement) {
    HLAfixedArray::set(index, dataElement);
    return *this;
  }
  virtual HLAfixedArrayT& setElementPointer(size_t index, T* dataElement) {
    HLAfixedArray::setElementPointer(index, dataElement);
    return *this;
  }
  const T& get(size_t index) const override { return dynamic_cast<const T&>(HLAfixedArray::get(index)); }
  const T& operator[](size_t index) const override { return get(index); }
};

}  // namespace rti1516_2025
