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

struct OwnClass {
  // Copies into a block from the pool.
  void (*copy)(Holding& holding, const DataElement& original);
  void (*borrow)(Holding& holding, DataElement& element);
  // Destroys a copy.
  void (*destroy)(DataElement* element);
};

namespace {

// Every one of the classes is a vtable pointer and a pointer to its codec.
constexpr std::size_t shellSize = 2 * sizeof(void*);

// Derives from the class only to reach its protected pointer.
template <class Class>
struct Shell : Class {
  static_assert(sizeof(Class) == shellSize);

  static void borrow(Holding& holding, DataElement& element) {
    Codec& codec = codecAt<Codec>(static_cast<Class&>(element).*&Shell::_impl);
    holding._element = &element;
    holding._class = &ownClass;
    holding._codec = &codec;
    holding._constantBoundary = codec.isComposite() ? 0 : codec.boundary();
    holding._plainForm = codec.plainForm();
  }

  // Flattened, so that both blocks come from one look-up of the thread's pool.
  [[gnu::flatten]] static void copy(Holding& holding, const DataElement& original) {
    void* const block = pool::allocate(shellSize);
    try {
      borrow(holding, *new (block) Class(static_cast<const Class&>(original)));
    } catch (...) {
      pool::release(block, shellSize);
      throw;
    }
  }

  [[gnu::flatten]] static void destroy(DataElement* element) {
    static_cast<Class*>(element)->Class::~Class();
    pool::release(element, shellSize);
  }

  static constexpr OwnClass ownClass{copy, borrow, destroy};
};

template <class... Classes>
const OwnClass* classAmong(const DataElement& element) {
  const OwnClass* found = nullptr;
  (void)((isExactly<Classes>(element) && (found = &Shell<Classes>::ownClass)) || ...);
  return found;
}

void borrowAny(Holding& holding, DataElement* element) {
  if (const OwnClass* const ownClass = ownClassOf(pointee(element))) {
    ownClass->borrow(holding, *element);
  } else {
    holding._element = element;
  }
}

// A subclass that does not override clone() gives one of our classes, which then moves to the pool like the
// rest.
void copyForeign(Holding& holding, const DataElement& original) {
  std::unique_ptr<DataElement> clone = original.clone();
  if (const OwnClass* const ownClass = ownClassOf(pointee(clone.get()))) {
    ownClass->copy(holding, *clone);
  } else {
    holding._element = clone.release();
  }
}

}  // namespace

#define PARTITA_LIST_CLASS(Name, Value) Name,

[[gnu::flatten]] const OwnClass* ownClassOf(const DataElement& element) {
  return classAmong<PARTITA_BASIC_DATA_ELEMENTS(PARTITA_LIST_CLASS)
#if PARTITA_EDITION >= 2025
                        HLAextendableVariantRecord,
#endif
                    HLAfixedArray, HLAfixedRecord, HLAopaqueData, HLAvariableArray, HLAvariantRecord>(
      element);
}

const DataElement& pointee(const DataElement* element) {
  if (element == nullptr) {
    refuse(L"the pointer to the element is null");
  }
  return *element;
}

Member::Member(DataElement* borrowed) { borrowAny(*this, borrowed); }

Member::Member(const DataElement& original, const OwnClass* ownClass) {
  ownClass != nullptr ? ownClass->copy(*this, original) : copyForeign(*this, original);
  _isOwned = true;
}

Member::~Member() {
  if (_isOwned && _class != nullptr) {
    _class->destroy(_element);
  } else if (_isOwned) {
    delete _element;
  }
}

bool Member::isSameTypeAs(const DataElement& other) const {
  if (_constantBoundary != 0 && &typeid(*_element) == &typeid(other)) {
    return true;
  }
  // A subclass that does not override clone() is stored, as a prototype too, as its base class.
  return _element->isSameTypeAs(other) || _element->clone()->isSameTypeAs(*other.clone());
}

void Member::requireSameType(const DataElement& other, const wchar_t* role) const {
  if (!isSameTypeAs(other)) {
    refuse(std::wstring(L"the element's type is not that of the ") + role);
  }
}

void Member::set(const DataElement& value) {
  if (_isOwned) {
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
  Holding holding;
  borrowAny(holding, const_cast<DataElement*>(&element));
  const Codec* const codec = holding._codec;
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
