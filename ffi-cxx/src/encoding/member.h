#pragma once

#include <memory>

#include "encoding/codec.h"

namespace partita {

// An element inside a composite: a copy that the composite owns, or one that the federate has lent.
class Member {
 public:
  explicit Member(const DataElement& original) : Member(original.clone()) {}
  explicit Member(DataElement* borrowed);
  Member(const Member& other) : Member(other.element()) {}
  Member(Member&&) noexcept = default;
  Member& operator=(Member&&) noexcept = default;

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
  explicit Member(std::unique_ptr<DataElement> owned);

  unsigned currentBoundary() const;
  void writeForeign(Writer& writer) const;
  void readForeign(Reader& reader);

  DataElement* _element;
  Codec* _codec;               // Null for a class of the federate's own.
  unsigned _constantBoundary;  // Zero if it may change.
  std::unique_ptr<DataElement> _owned;
};

// Writes an element of any class.
void writeElement(Writer& writer, const DataElement& element);

}  // namespace partita
