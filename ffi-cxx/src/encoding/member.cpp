#include "encoding/member.h"

#include <functional>
#include <typeinfo>

#include <RTI/encoding/BasicDataElements.h>
#include <RTI/encoding/HLAfixedArray.h>
#include <RTI/encoding/HLAfixedRecord.h>
#include <RTI/encoding/HLAopaqueData.h>
#include <RTI/encoding/HLAvariableArray.h>
#include <RTI/encoding/HLAvariantRecord.h>
#if PARTITA_EDITION >= 2025
#include <RTI/encoding/HLAextendableVariantRecord.h>
#endif

namespace partita {
namespace {

// Derives from the class only to reach its protected pointer.
template <class Class>
struct Shell : Class {
  static Codec* codecOf(const DataElement& element) {
    return isExactly<Class>(element) ? &codecAt<Codec>(static_cast<const Class&>(element).*&Shell::_impl)
                                     : nullptr;
  }
};

template <class... Classes>
Codec* codecAmong(const DataElement& element) {
  Codec* codec = nullptr;
  (void)((codec = Shell<Classes>::codecOf(element)) || ...);
  return codec;
}

#define PARTITA_LIST_CLASS(Name, Value) Name,

Codec* codecOf(const DataElement& element) {
  return codecAmong<PARTITA_BASIC_DATA_ELEMENTS(PARTITA_LIST_CLASS)
#if PARTITA_EDITION >= 2025
                        HLAextendableVariantRecord,
#endif
                    HLAfixedArray, HLAfixedRecord, HLAopaqueData, HLAvariableArray, HLAvariantRecord>(
      element);
}

DataElement& present(DataElement* element) {
  if (element == nullptr) {
    refuse(L"the pointer to the element is null");
  }
  return *element;
}

}  // namespace

Member::Member(DataElement* borrowed)
    : _element(borrowed),
      _codec(codecOf(present(borrowed))),
      _constantBoundary(_codec == nullptr || _codec->isComposite() ? 0 : _codec->boundary()) {}

Member::Member(std::unique_ptr<DataElement> owned) : Member(owned.get()) { _owned = std::move(owned); }

bool Member::isSameTypeAs(const DataElement& other) const {
  // A subclass that does not override clone() is stored, as a prototype too, as its base class.
  return _element->isSameTypeAs(other) || _element->clone()->isSameTypeAs(*other.clone());
}

void Member::requireSameType(const DataElement& other, const wchar_t* role) const {
  if (!isSameTypeAs(other)) {
    refuse(std::wstring(L"the element's type is not that of the ") + role);
  }
}

void Member::set(const DataElement& value) {
  if (_owned != nullptr) {
    *this = Member(value);
  } else {
    setInPlace(value);
  }
}

void Member::setInPlace(const DataElement& value) {
  Writer writer;
  writeElement(writer, value);
  Reader reader(writer.bytes());
  read(reader);
}

unsigned Member::currentBoundary() const {
  const unsigned boundary = _codec != nullptr ? _codec->boundary() : _element->getOctetBoundary();
  if ((boundary & (boundary - 1)) != 0) {
    refuse(L"an element's octet boundary is " + std::to_wstring(boundary) + L", which is not a power of two");
  }
  return boundary != 0 ? boundary : 1;
}

void Member::writeForeign(Writer& writer) const {
  writer.align(boundary());
  writer.putForeign(*_element);
}

void Member::readForeign(Reader& reader) {
  reader.align(boundary());
  reader.takeForeign(*_element);
}

void writeElement(Writer& writer, const DataElement& element) {
  const Codec* const codec = codecOf(element);
  codec != nullptr ? codec->write(writer) : writer.putForeign(element);
}

Integer64 hashOf(std::string_view bytes) {
  return static_cast<Integer64>(std::hash<std::string_view>()(bytes));
}

}  // namespace partita

namespace PARTITA_NAMESPACE {

DataElement::~DataElement() = default;

bool DataElement::isSameTypeAs(const DataElement& inData) const { return typeid(*this) == typeid(inData); }

Integer64 DataElement::hash() const {
  partita::Writer writer;
  partita::writeElement(writer, *this);
  return partita::hashOf(writer.bytes());
}

}  // namespace PARTITA_NAMESPACE
