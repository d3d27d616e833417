// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/encoding/DataElement.h>
#include <RTI/encoding/EncodingConfig.h>

namespace rti1516_2025 {

class HLAvariableArrayImplementation;
class VariableLengthData;

// Any number of elements of one type, encoded after their count.
class RTI_EXPORT HLAvariableArray : public DataElement {
 public:
  explicit HLAvariableArray(const DataElement& prototype);
  HLAvariableArray(const HLAvariableArray& rhs);
  ~HLAvariableArray() override;

  std::unique_ptr<DataElement> clone() const override;
  VariableLengthData encode() const override;
  void encode(VariableLengthData& inData) const override;
  void encodeInto(std::vector<Octet>& buffer) const override;
  HLAvariableArray& decode(const VariableLengthData& inData) override;
  size_t decodeFrom(const std::vector<Octet>& buffer, size_t index) override;
  size_t getEncodedLength() const override;
  unsigned int getOctetBoundary() const override;
  bool isSameTypeAs(const DataElement& inData) const override;

  virtual size_t size() const;
  virtual bool hasPrototypeSameTypeAs(const DataElement& dataElement) const;

  // The ...Pointer functions borrow an element, which must outlive this object; the others copy.
  virtual HLAvariableArray& addElement(const DataElement& dataElement);
  virtual HLAvariableArray& addElementPointer(DataElement* dataElement);
  virtual HLAvariableArray& set(size_t index, const DataElement& dataElement);
  virtual HLAvariableArray& setElementPointer(size_t index, DataElement* dataElement);
  virtual const DataElement& get(size_t index) const;
  virtual const DataElement& operator[](size_t index) const;

 protected:
  HLAvariableArrayImplementation* _impl;

 private:
  HLAvariableArray();
  HLAvariableArray& operator=(const HLAvariableArray& rhs);
};

// An HLAvariableArray whose elements are of class T.
template <class T>
class HLAvariableArrayT : public HLAvariableArray {
 public:
  HLAvariableArrayT() : HLAvariableArray(T()) {}
  HLAvariableArrayT(const HLAvariableArrayT& rhs) = default;
  ~HLAvariableArrayT() override = default;
  HLAvariableArrayT& operator=(const HLAvariableArrayT& rhs) = delete;

  std::unique_ptr<DataElement> clone() const override {
    return std::unique_ptr<DataElement>(new HLAvariableArrayT(*this));
  }

  using HLAvariableArray::set;
  using HLAvariableArray::setElementPointer;

  HLAvariableArrayT& addElement(const DataElement& dataElement) override {
    HLAvariableArray::addElement(dataElement);
    return *this;
  }
  HLAvariableArrayT& addElementPointer(DataElement* dataElement) override {
    HLAvariableArray::addElementPointer(dataElement);
    return *this;
  }
  virtual HLAvariableArrayT& set(size_t index, const T& dataElement) {
    HLAvariableArray::set(index, dataElement);
    return *this;
  }
  virtual HLAvariableArrayT& setElementPointer(size_t index, T* dataElement) {
    HLAvariableArray::setElementPointer(index, dataElement);
    return *this;
  }
  const T& get(size_t index) const override { return dynamic_cast<const T&>(HLAvariableArray::get(index)); }
  const T& operator[](size_t index) const override { return get(index); }
};

}  // namespace rti1516_2025
