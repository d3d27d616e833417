// Times and intervals as data: a count, and then the time type's own encoding.

#include "encoding/codec.h"

#if PARTITA_EDITION >= 2025

#include <RTI/encoding/HLAlogicalTime.h>
#include <RTI/encoding/HLAlogicalTimeInterval.h>

namespace partita {
namespace {

template <class Quantity>
class QuantityCodec final : public Codec {
 public:
  explicit QuantityCodec(const RTIambassador* ambassador)
      : _factory(ambassador != nullptr ? ambassador->getTimeFactory() : nullptr) {
    if (_factory == nullptr) {
      refuse(L"a logical time's encoder needs the ambassador of a joined federate");
    }
    _value = makeLeast();
  }

  QuantityCodec(const RTIambassador* ambassador, const Quantity& value) : QuantityCodec(ambassador) {
    set(value);
  }

  QuantityCodec(const QuantityCodec& other) : _factory(other._factory), _value(makeLeast()) {
    *_value = *other._value;
  }

  void set(const Quantity& value) {
    requireSameType(value);
    *_value = value;
  }

  void get(Quantity& target) const {
    requireSameType(target);
    target = *_value;
  }

  bool isSameTypeAs(const QuantityCodec& other) const {
    return _factory->getName() == other._factory->getName();
  }

  unsigned boundary() const override { return countSize; }
  std::size_t length() const override { return countSize + _value->encodedLength(); }

  void write(Writer& writer) const override {
    const VariableLengthData encoded = _value->encode();
    writer.putCount(encoded.size());
    std::memcpy(writer.append(encoded.size()), encoded.data(), encoded.size());
  }

  void read(Reader& reader) override {
    const std::size_t count = reader.takeCount();
    try {
      _value->decode(VariableLengthData(reader.take(count), count));
    } catch (const Exception& error) {
      refuse(error.what());
    }
  }

 private:
  std::unique_ptr<Quantity> makeLeast() const {
    if constexpr (std::is_same_v<Quantity, LogicalTime>) {
      return _factory->makeInitial();
    } else {
      return _factory->makeZero();
    }
  }

  void requireSameType(const Quantity& other) const {
    if (other.implementationName() != _value->implementationName()) {
      refuse(L"the federation uses " + _value->implementationName() + L", not " + other.implementationName());
    }
  }

  std::shared_ptr<LogicalTimeFactory> _factory;
  std::unique_ptr<Quantity> _value;
};

}  // namespace
}  // namespace partita

namespace PARTITA_NAMESPACE {

using namespace partita;

#define PARTITA_DEFINE_QUANTITY_ELEMENT(Name, Quantity)                                                  \
  PARTITA_DEFINE_ELEMENT(Name, QuantityCodec<Quantity>)                                                  \
  PARTITA_DEFINE_TYPE_TEST(Name, QuantityCodec<Quantity>)                                                \
  Name::Name(const RTIambassador* ambassador) { makeCodec<QuantityCodec<Quantity>>(_impl, ambassador); } \
  Name::Name(const RTIambassador* ambassador, const Quantity& value) {                                   \
    makeCodec<QuantityCodec<Quantity>>(_impl, ambassador, value);                                        \
  }                                                                                                      \
  Name& Name::set(const Quantity& value) {                                                               \
    codecAt<QuantityCodec<Quantity>>(_impl).set(value);                                                  \
    return *this;                                                                                        \
  }                                                                                                      \
  void Name::get(Quantity& target) { codecAt<QuantityCodec<Quantity>>(_impl).get(target); }

PARTITA_DEFINE_QUANTITY_ELEMENT(HLAlogicalTime, LogicalTime)
PARTITA_DEFINE_QUANTITY_ELEMENT(HLAlogicalTimeInterval, LogicalTimeInterval)

}  // namespace PARTITA_NAMESPACE

#endif
