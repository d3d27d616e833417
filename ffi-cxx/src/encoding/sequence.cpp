// Fixed records and the two kinds of array: members in a row, each on its boundary, with no padding after the
// last.

#include <algorithm>
#include <vector>

#include "encoding/member.h"

#include <RTI/encoding/BasicDataElements.h>
#include <RTI/encoding/HLAfixedArray.h>
#include <RTI/encoding/HLAfixedRecord.h>
#include <RTI/encoding/HLAvariableArray.h>

namespace partita {
namespace {

class SequenceCodec : public Codec {
 public:
  std::size_t size() const { return _members.size(); }

  Member& at(std::size_t index) {
    if (index >= size()) {
      refuse(L"there is no element " + std::to_wstring(index) + L" among " + std::to_wstring(size()));
    }
    return _members[index];
  }

  // Copies an element, or borrows one by its pointer.
  template <class Source>
  void append(const Source& source) {
    constexpr std::size_t usualSize = 16;
    if (_members.empty()) {
      _members.reserve(usualSize);
    }
    _members.emplace_back(source);
  }

  bool isComposite() const final { return true; }

 protected:
  std::size_t endFrom(std::size_t offset) const {
    for (const Member& member : _members) {
      offset = member.endFrom(offset);
    }
    return offset;
  }

  void writeMembers(Writer& writer) const {
    const Member* const end = _members.data() + size();
    for (const Member* next = _members.data(); (next = writer.putPlain(next, end)) != end; ++next) {
      next->write(writer);
    }
  }

  void readMembers(Reader& reader) {
    Member* const end = _members.data() + size();
    for (Member* next = _members.data(); (next = reader.takePlain(next, end)) != end; ++next) {
      next->read(reader);
    }
  }

  std::vector<Member, pool::Allocator<Member>> _members;
};

class RecordCodec final : public SequenceCodec {
 public:
  void requireFit(std::size_t index, const DataElement& element) {
    at(index).requireSameType(element, L"record's field");
  }

  bool isSameTypeAs(const RecordCodec& other) const {
    return std::equal(
        _members.begin(), _members.end(), other._members.begin(), other._members.end(),
        [](const Member& ours, const Member& theirs) { return ours.isSameTypeAs(theirs.element()); });
  }

  unsigned boundary() const override {
    unsigned widest = 1;
    for (const Member& member : _members) {
      widest = std::max(widest, member.boundary());
    }
    return widest;
  }

  std::size_t length() const override { return endFrom(0); }

  void write(Writer& writer) const override {
    writer.align(boundary());
    writeMembers(writer);
  }

  void read(Reader& reader) override {
    reader.align(boundary());
    readMembers(reader);
  }
};

class ArrayCodec : public SequenceCodec {
 public:
  explicit ArrayCodec(const DataElement& prototype) : _prototype(prototype) {}

  const Member& prototype() const { return _prototype; }

  void requireFit(std::size_t, const DataElement& element) const { requireElement(element); }

  void requireElement(const DataElement& element) const {
    _prototype.requireSameType(element, L"array's prototype");
  }

 protected:
  Member _prototype;
};

class FixedArrayCodec final : public ArrayCodec {
 public:
  FixedArrayCodec(const DataElement& prototype, std::size_t size) : ArrayCodec(prototype) {
    if (size > INT32_MAX) {
      refuse(L"a fixed array cannot have " + std::to_wstring(size) + L" elements");
    }
    _members = decltype(_members)(size, _prototype);
  }

  bool isSameTypeAs(const FixedArrayCodec& other) const {
    return size() == other.size() && _prototype.isSameTypeAs(other._prototype.element());
  }

  unsigned boundary() const override { return _prototype.boundary(); }
  std::size_t length() const override { return endFrom(0); }

  // An empty array has no element to align it.
  void write(Writer& writer) const override {
    writer.align(boundary());
    writeMembers(writer);
  }

  void read(Reader& reader) override {
    reader.align(boundary());
    readMembers(reader);
  }
};

// The padding after the count belongs to the first element, so an empty array is always four bytes.
class VariableArrayCodec final : public ArrayCodec {
 public:
  using ArrayCodec::ArrayCodec;

  bool isSameTypeAs(const VariableArrayCodec& other) const {
    return _prototype.isSameTypeAs(other._prototype.element());
  }

  unsigned boundary() const override { return std::max(countSize, _prototype.boundary()); }
  std::size_t length() const override { return endFrom(countSize); }

  void write(Writer& writer) const override {
    writer.align(boundary());
    writer.putCount(size());
    writeMembers(writer);
  }

  // Elements are made one by one, and each must consume input, so memory grows only with the encoding.
  void read(Reader& reader) override {
    reader.align(boundary());
    const std::size_t count = reader.takeCount();
    while (size() > count) {
      _members.pop_back();
    }
    readMembers(reader);
    while (size() < count) {
      const std::size_t start = reader.offset();
      _members.push_back(_prototype);
      _members.back().read(reader);
      if (reader.offset() == start) {
        _members.pop_back();
        refuse(L"a variable array cannot be decoded if its elements have no bytes");
      }
    }
  }
};

}  // namespace
}  // namespace partita

namespace PARTITA_NAMESPACE {

using namespace partita;

#define PARTITA_DEFINE_SEQUENCE(Name, Concrete)                                                             \
  PARTITA_DEFINE_ELEMENT(Name, Concrete)                                                                    \
  PARTITA_DEFINE_TYPE_TEST(Name, Concrete)                                                                  \
  size_t Name::size() const { return codecAt<Concrete>(_impl).size(); }                                     \
  const DataElement& Name::get(size_t index) const { return codecAt<Concrete>(_impl).at(index).element(); } \
  const DataElement& Name::operator[](size_t index) const { return get(index); }                            \
  PARTITA_CHAINED(Name) Name::set(size_t index, const DataElement& dataElement) {                           \
    codecAt<Concrete>(_impl).requireFit(index, dataElement);                                                \
    codecAt<Concrete>(_impl).at(index).set(dataElement);                                                    \
    PARTITA_RETURN_CHAINED;                                                                                 \
  }                                                                                                         \
  PARTITA_CHAINED(Name) Name::setElementPointer(size_t index, DataElement* dataElement) {                   \
    Member member(dataElement);                                                                             \
    codecAt<Concrete>(_impl).requireFit(index, member.element());                                           \
    codecAt<Concrete>(_impl).at(index).replace(std::move(member));                                          \
    PARTITA_RETURN_CHAINED;                                                                                 \
  }

PARTITA_DEFINE_SEQUENCE(HLAfixedRecord, RecordCodec)

HLAfixedRecord::HLAfixedRecord() { makeCodec<RecordCodec>(_impl); }

bool HLAfixedRecord::hasElementSameTypeAs(size_t index, const DataElement& inData) const {
  auto& record = codecAt<RecordCodec>(_impl);
  return index < record.size() && record.at(index).isSameTypeAs(inData);
}

PARTITA_CHAINED(HLAfixedRecord) HLAfixedRecord::appendElement(const DataElement& dataElement) {
  codecAt<RecordCodec>(_impl).append(dataElement);
  PARTITA_RETURN_CHAINED;
}

PARTITA_CHAINED(HLAfixedRecord) HLAfixedRecord::appendElementPointer(DataElement* dataElement) {
  codecAt<RecordCodec>(_impl).append(dataElement);
  PARTITA_RETURN_CHAINED;
}

PARTITA_DEFINE_SEQUENCE(HLAfixedArray, FixedArrayCodec)

HLAfixedArray::HLAfixedArray(const DataElement& prototype, size_t length) {
  makeCodec<FixedArrayCodec>(_impl, prototype, length);
}

bool HLAfixedArray::hasPrototypeSameTypeAs(const DataElement& dataElement) const {
  return codecAt<FixedArrayCodec>(_impl).prototype().isSameTypeAs(dataElement);
}

PARTITA_DEFINE_SEQUENCE(HLAvariableArray, VariableArrayCodec)

HLAvariableArray::HLAvariableArray(const DataElement& prototype) {
  makeCodec<VariableArrayCodec>(_impl, prototype);
}

bool HLAvariableArray::hasPrototypeSameTypeAs(const DataElement& dataElement) const {
  return codecAt<VariableArrayCodec>(_impl).prototype().isSameTypeAs(dataElement);
}

PARTITA_CHAINED(HLAvariableArray) HLAvariableArray::addElement(const DataElement& dataElement) {
  codecAt<VariableArrayCodec>(_impl).requireElement(dataElement);
  codecAt<VariableArrayCodec>(_impl).append(dataElement);
  PARTITA_RETURN_CHAINED;
}

PARTITA_CHAINED(HLAvariableArray) HLAvariableArray::addElementPointer(DataElement* dataElement) {
  codecAt<VariableArrayCodec>(_impl).requireElement(pointee(dataElement));
  codecAt<VariableArrayCodec>(_impl).append(dataElement);
  PARTITA_RETURN_CHAINED;
}

HLAfixedArray::HLAfixedArray() : HLAfixedArray(HLAoctet(), 0) {}
HLAvariableArray::HLAvariableArray() : HLAvariableArray(HLAoctet()) {}
PARTITA_DEFINE_FORBIDDEN_ASSIGNMENT(HLAfixedArray)
PARTITA_DEFINE_FORBIDDEN_ASSIGNMENT(HLAvariableArray)
#if PARTITA_EDITION == 2010
PARTITA_DEFINE_FORBIDDEN_ASSIGNMENT(HLAfixedRecord)
#endif

}  // namespace PARTITA_NAMESPACE
