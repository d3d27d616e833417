#pragma once

#include <utility>

#include "encoding/codec.h"

namespace partita {

// One of the library's own encoder classes.
struct OwnClass;

// Null for a class of the federate's.
const OwnClass* ownClassOf(const DataElement& element);

// Refuses null.
const DataElement& pointee(const DataElement* element);

// A member's fields, which move as one.
struct Holding {
  DataElement* _element = nullptr;
  const OwnClass* _class = nullptr;
  Codec* _codec = nullptr;         // Null if the class is.
  unsigned _constantBoundary = 0;  // Zero if it may change.
  PlainForm _plainForm;
  std::uint16_t _isOwned = false;  // This wide so that the struct has no padding, and moves in whole words.
};

// An element inside a composite: a copy that the composite owns, or one that the federate has lent.
class Member : Holding {
 public:
  explicit Member(const DataElement& original) : Member(original, ownClassOf(original)) {}
  explicit Member(DataElement* borrowed);
  Member(const Member& other) : Member(other.element(), other._class) {}
  Member(Member&& other) noexcept : Holding(other) { other._isOwned = false; }
  ~Member();

  Member& operator=(Member&& other) noexcept {
    std::swap<Holding>(*this, other);
    return *this;
  }

  PlainForm plainForm() const { return _plainForm; }
  void* plainValue() const { return _codec->address(); }

  const DataElement& element() const { return *_element; }

  unsigned boundary() const { return _constantBoundary != 0 ? _constantBoundary : currentBoundary(); }

  // The offset after this member, if it is placed at or after `offset`.
  std::size_t endFrom(std::size_t offset) const {
    return alignUp(offset, boundary()) +
           (_codec != nullptr ? _codec->length() : _element->getEncodedLength());
  }

  void write(Writer& writer) const { _codec != nullptr ? _codec->write(writer) : writeForeign(writer); }
  void read(Reader& reader) { _codec != nullptr ? _codec->read(reader) : readForeign(reader); }

  bool isSameTypeAs(const DataElement& other) const;

  // Refuses an element of another type. `role` names this member in the message.
  void requireSameType(const DataElement& other, const wchar_t* role) const;

  // A borrowed element receives the value, and an owned one is replaced by a copy.
  void set(const DataElement& value);

  // Takes the place of this member, unless it borrows the very element that this one holds.
  void replace(Member other) {
    if (other._element != _element) {
      *this = std::move(other);
    }
  }

  // The element stays the same object.
  void setInPlace(const DataElement& value);

 private:
  Member(const DataElement& original, const OwnClass* ownClass);

  unsigned currentBoundary() const;
  void writeForeign(Writer& writer) const;
  void readForeign(Reader& reader);
};

// Writes an element of any class.
void writeElement(Writer& writer, const DataElement& element);

}  // namespace partita
