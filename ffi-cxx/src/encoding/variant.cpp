// Variant records. A discriminant with no alternative is legal, and is encoded with none.

#include <algorithm>
#include <map>

#include "encoding/member.h"

#include <RTI/encoding/BasicDataElements.h>
#include <RTI/encoding/HLAvariantRecord.h>
#if PARTITA_EDITION >= 2025
#include <RTI/encoding/HLAextendableVariantRecord.h>
#endif

namespace partita {
namespace {

class AlternativesCodec : public Codec {
 public:
  explicit AlternativesCodec(const DataElement& prototype) : _discriminant(prototype) {}

  const Member& discriminant() const { return _discriminant; }

  void setDiscriminant(const DataElement& discriminant) {
    requireDiscriminant(discriminant);
    _discriminant.setInPlace(discriminant);
  }

  void add(const DataElement& discriminant, Member&& alternative) {
    requireDiscriminant(discriminant);
    Writer key;
    writeElement(key, discriminant);
    if (!_alternatives.try_emplace(std::string(key.bytes()), std::move(alternative)).second) {
      refuse(L"the variant record already has an alternative for this discriminant");
    }
    _discriminant.setInPlace(discriminant);
  }

  // Selects the alternative that `value` is about to replace.
  Member& select(const DataElement& discriminant, const DataElement& value) {
    requireDiscriminant(discriminant);
    Member& alternative = require(discriminant);
    alternative.requireSameType(value, L"discriminant's alternative");
    _discriminant.setInPlace(discriminant);
    return alternative;
  }

  Member& require(const DataElement& discriminant) {
    Member* const alternative = find(discriminant);
    if (alternative == nullptr) {
      refuse(L"the variant record has no alternative for this discriminant");
    }
    return *alternative;
  }

  bool fits(const DataElement& discriminant, const DataElement& value) const {
    const Member* const alternative = _discriminant.isSameTypeAs(discriminant) ? find(discriminant) : nullptr;
    return alternative != nullptr && alternative->isSameTypeAs(value);
  }

  bool isSameTypeAs(const AlternativesCodec& other) const {
    const auto same = [](const auto& ours, const auto& theirs) {
      return ours.first == theirs.first && ours.second.isSameTypeAs(theirs.second.element());
    };
    return _discriminant.isSameTypeAs(other._discriminant.element()) &&
           std::equal(_alternatives.begin(), _alternatives.end(), other._alternatives.begin(),
                      other._alternatives.end(), same);
  }

  bool isComposite() const final { return true; }

 protected:
  const Member* selected() const {
    Writer key;
    _discriminant.write(key);
    return find(key);
  }

  Member* selected() { return const_cast<Member*>(std::as_const(*this).selected()); }

  Member _discriminant;
  std::map<std::string, Member, std::less<>> _alternatives;  // By the discriminant's encoding.

 private:
  void requireDiscriminant(const DataElement& discriminant) const {
    _discriminant.requireSameType(discriminant, L"variant record's discriminant");
  }

  const Member* find(const Writer& key) const {
    const auto found = _alternatives.find(key.bytes());
    return found != _alternatives.end() ? &found->second : nullptr;
  }

  const Member* find(const DataElement& discriminant) const {
    Writer key;
    writeElement(key, discriminant);
    return find(key);
  }

  Member* find(const DataElement& discriminant) {
    return const_cast<Member*>(std::as_const(*this).find(discriminant));
  }
};

// Every alternative starts on the widest boundary of them all.
class VariantCodec final : public AlternativesCodec {
 public:
  using AlternativesCodec::AlternativesCodec;

  unsigned boundary() const override { return std::max(_discriminant.boundary(), alternativeBoundary()); }

  std::size_t length() const override {
    const std::size_t end = _discriminant.endFrom(0);
    const Member* const alternative = selected();
    return alternative != nullptr ? alternative->endFrom(alignUp(end, alternativeBoundary())) : end;
  }

  void write(Writer& writer) const override {
    const unsigned widest = alternativeBoundary();
    writer.align(widest);
    _discriminant.write(writer);
    if (const Member* const alternative = selected()) {
      writer.align(widest);
      alternative->write(writer);
    }
  }

  void read(Reader& reader) override {
    const unsigned widest = alternativeBoundary();
    reader.align(widest);
    _discriminant.read(reader);
    if (Member* const alternative = selected()) {
      reader.align(widest);
      alternative->read(reader);
    }
  }

 private:
  unsigned alternativeBoundary() const {
    unsigned widest = 1;
    for (const auto& alternative : _alternatives) {
      widest = std::max(widest, alternative.second.boundary());
    }
    return widest;
  }
};

#if PARTITA_EDITION >= 2025

// The boundary is always 8, whatever alternatives are added later. The length leaves out the padding that
// follows it.
class ExtendableVariantCodec final : public AlternativesCodec {
 public:
  using AlternativesCodec::AlternativesCodec;

  unsigned boundary() const override { return 8; }

  std::size_t length() const override {
    const std::size_t end = alignUp(_discriminant.endFrom(0), countSize) + countSize;
    const Member* const alternative = selected();
    return alternative != nullptr ? alternative->endFrom(alignUp(end, boundary())) : end;
  }

  void write(Writer& writer) const override {
    writer.align(boundary());
    _discriminant.write(writer);
    const std::size_t lengthOffset = writer.putCount(0);
    if (const Member* const alternative = selected()) {
      writer.align(boundary());
      const std::size_t start = writer.offset();
      alternative->write(writer);
      writer.setCount(lengthOffset, writer.offset() - start);
    }
  }

  void read(Reader& reader) override {
    reader.align(boundary());
    _discriminant.read(reader);
    const std::size_t length = reader.takeCount();
    Member* const alternative = selected();
    if (alternative == nullptr && length == 0) {
      return;
    }
    reader.align(boundary());
    const std::size_t end = reader.offset() + length;
    if (alternative != nullptr) {
      alternative->read(reader);
    }
    if (reader.offset() > end) {
      refuse(L"the alternative is longer than its stated " + std::to_wstring(length) + L" bytes");
    }
    reader.take(end - reader.offset());
  }
};

#endif

}  // namespace
}  // namespace partita

namespace PARTITA_NAMESPACE {

using namespace partita;

#define PARTITA_DEFINE_VARIANT(Name, Concrete)                                                            \
  PARTITA_DEFINE_ELEMENT(Name, Concrete)                                                                  \
  PARTITA_DEFINE_TYPE_TEST(Name, Concrete)                                                                \
  Name::Name(const DataElement& discriminantPrototype) {                                                  \
    makeCodec<Concrete>(_impl, discriminantPrototype);                                                    \
  }                                                                                                       \
  bool Name::isSameTypeAs(const DataElement& discriminant, const DataElement& inData) const {             \
    return codecAt<Concrete>(_impl).fits(discriminant, inData);                                           \
  }                                                                                                       \
  bool Name::hasMatchingDiscriminantTypeAs(const DataElement& dataElement) const {                        \
    return codecAt<Concrete>(_impl).discriminant().isSameTypeAs(dataElement);                             \
  }                                                                                                       \
  PARTITA_CHAINED(Name)                                                                                   \
  Name::addVariant(const DataElement& discriminant, const DataElement& valuePrototype) {                  \
    codecAt<Concrete>(_impl).add(discriminant, Member(valuePrototype));                                   \
    PARTITA_RETURN_CHAINED;                                                                               \
  }                                                                                                       \
  PARTITA_CHAINED(Name) Name::addVariantPointer(const DataElement& discriminant, DataElement* valuePtr) { \
    codecAt<Concrete>(_impl).add(discriminant, Member(valuePtr));                                         \
    PARTITA_RETURN_CHAINED;                                                                               \
  }                                                                                                       \
  PARTITA_CHAINED(Name) Name::setDiscriminant(const DataElement& discriminant) {                          \
    codecAt<Concrete>(_impl).setDiscriminant(discriminant);                                               \
    PARTITA_RETURN_CHAINED;                                                                               \
  }                                                                                                       \
  PARTITA_CHAINED(Name) Name::setVariant(const DataElement& discriminant, const DataElement& value) {     \
    codecAt<Concrete>(_impl).select(discriminant, value).set(value);                                      \
    PARTITA_RETURN_CHAINED;                                                                               \
  }                                                                                                       \
  PARTITA_CHAINED(Name) Name::setVariantPointer(const DataElement& discriminant, DataElement* valuePtr) { \
    Member member(valuePtr);                                                                              \
    codecAt<Concrete>(_impl).select(discriminant, *valuePtr).replace(std::move(member));                  \
    PARTITA_RETURN_CHAINED;                                                                               \
  }                                                                                                       \
  const DataElement& Name::getDiscriminant() const {                                                      \
    return codecAt<Concrete>(_impl).discriminant().element();                                             \
  }                                                                                                       \
  const DataElement& Name::getVariant() const {                                                           \
    return codecAt<Concrete>(_impl).require(Name::getDiscriminant()).element();                           \
  }

PARTITA_DEFINE_VARIANT(HLAvariantRecord, VariantCodec)

#if PARTITA_EDITION == 2010
HLAvariantRecord::HLAvariantRecord() : HLAvariantRecord(HLAoctet()) {}
PARTITA_DEFINE_FORBIDDEN_ASSIGNMENT(HLAvariantRecord)
#else
PARTITA_DEFINE_VARIANT(HLAextendableVariantRecord, ExtendableVariantCodec)
#endif

}  // namespace PARTITA_NAMESPACE
