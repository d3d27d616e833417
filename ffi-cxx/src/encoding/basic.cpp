// The basic and simple data representations, and the two strings.

#include <algorithm>
#include <type_traits>

#include "encoding/codec.h"

#include <RTI/encoding/BasicDataElements.h>

namespace partita {
namespace {

constexpr char32_t lastCodeUnit = 0xFFFF;

// A value of constant size, which is also its boundary.
template <class Bits, Endian order = Endian::big>
struct Scalar {
  static constexpr unsigned boundary = sizeof(Bits);

  template <class Value>
  static constexpr PlainForm plainForm{
      std::is_arithmetic_v<Value> && sizeof(Value) == sizeof(Bits) ? boundary : 0, order == Endian::big};

  template <class Value>
  static std::size_t length(const Value&) {
    return sizeof(Bits);
  }

  template <class Value>
  static void write(Writer& writer, const Value& value) {
    const Bits bits = toBits(value);
    store<Bits, order>(writer.append(sizeof bits, boundary), bits);
  }

  template <class Value>
  static void read(Reader& reader, Value& value) {
    const auto bits = load<Bits, order>(reader.take(sizeof(Bits), boundary));
    if constexpr (std::is_same_v<Value, OctetPair>) {
      value = {static_cast<Octet>(bits >> 8), static_cast<Octet>(bits)};
    } else if constexpr (std::is_floating_point_v<Value>) {
      value = bitCast<Value>(bits);
    } else {
      value = static_cast<Value>(bits);
    }
  }

  template <class Value>
  static Integer64 hash(const Value& value) {
    if constexpr (std::is_integral_v<Value>) {
      return static_cast<Integer64>(value);
    } else {
      return static_cast<Integer64>(toBits(value));
    }
  }

  template <class Value>
  static Bits toBits(const Value& value) {
    if constexpr (std::is_same_v<Value, OctetPair>) {
      return static_cast<std::uint8_t>(value.first) << 8 | static_cast<std::uint8_t>(value.second);
    } else if constexpr (std::is_floating_point_v<Value>) {
      return bitCast<Bits>(value);
    } else {
      if (std::is_same_v<Value, wchar_t> && static_cast<char32_t>(value) > lastCodeUnit) {
        refuse(L"an HLAunicodeChar holds one UTF-16 code unit, so nothing above U+FFFF");
      }
      return static_cast<Bits>(value);
    }
  }
};

struct Counted {
  static constexpr unsigned boundary = countSize;

  template <class Value>
  static constexpr PlainForm plainForm{};
};

struct AsciiString : Counted {
  static std::size_t length(const std::string& text) { return countSize + text.size(); }

  static void write(Writer& writer, const std::string& text) {
    writer.putCount(text.size());
    text.copy(writer.append(text.size()), text.size());
  }

  static void read(Reader& reader, std::string& text) {
    const std::size_t count = reader.takeCount();
    text.assign(reader.take(count), count);
  }

  static Integer64 hash(const std::string& text) { return hashOf(text); }
};

// A count of UTF-16 code units, and then those. A lone surrogate passes as it is, since Java's strings may
// hold one.
struct UnicodeString : Counted {
  using Unit = std::uint16_t;
  static constexpr char32_t firstHigh = 0xD800;
  static constexpr char32_t firstLow = 0xDC00;
  static constexpr char32_t surrogatesOfEachKind = 0x400;
  static constexpr char32_t firstPaired = lastCodeUnit + 1;
  static constexpr char32_t lastCodePoint = 0x10FFFF;

  static std::size_t unitsIn(const std::wstring& text) {
    char32_t allBits = 0;
    for (const wchar_t character : text) {
      allBits |= static_cast<char32_t>(character);
    }
    const auto isPaired = [](wchar_t character) { return static_cast<char32_t>(character) >= firstPaired; };
    return text.size() + (allBits < firstPaired ? 0 : std::count_if(text.begin(), text.end(), isPaired));
  }

  static std::size_t length(const std::wstring& text) { return countSize + unitsIn(text) * sizeof(Unit); }

  static void write(Writer& writer, const std::wstring& text) {
    const std::size_t units = unitsIn(text);
    writer.putCount(units);
    Octet* next = writer.append(units * sizeof(Unit));
    const auto put = [&next](char32_t unit) {
      store(next, static_cast<Unit>(unit));
      next += sizeof(Unit);
    };
    if (units == text.size()) {
      std::for_each(text.begin(), text.end(), put);
      return;
    }
    for (const wchar_t character : text) {
      const auto point = static_cast<char32_t>(character);
      if (point < firstPaired) {
        put(point);
      } else if (point <= lastCodePoint) {
        put(firstHigh + (point - firstPaired) / surrogatesOfEachKind);
        put(firstLow + (point - firstPaired) % surrogatesOfEachKind);
      } else {
        refuse(L"the string holds the value " + std::to_wstring(character) +
               L", which is not a Unicode character");
      }
    }
  }

  static void read(Reader& reader, std::wstring& text) {
    const std::size_t units = reader.takeCount(sizeof(Unit));
    const Octet* const first = reader.take(units * sizeof(Unit));
    const auto unitAt = [first](std::size_t index) -> char32_t {
      return load<Unit>(first + index * sizeof(Unit));
    };
    text.resize(units);
    wchar_t* next = text.data();
    Unit surrogates = 0;
    for (std::size_t index = 0; index < units; ++index) {
      next[index] = static_cast<wchar_t>(unitAt(index));
      surrogates |= static_cast<Unit>(unitAt(index) - firstHigh) < surrogatesOfEachKind ? 1 : 0;
    }
    if (surrogates == 0) {
      return;
    }
    for (std::size_t index = 0; index < units; ++index) {
      char32_t point = unitAt(index);
      if (point - firstHigh < surrogatesOfEachKind && index + 1 < units &&
          unitAt(index + 1) - firstLow < surrogatesOfEachKind) {
        point = firstPaired + (point - firstHigh) * surrogatesOfEachKind + (unitAt(++index) - firstLow);
      }
      *next++ = static_cast<wchar_t>(point);
    }
    text.erase(next - text.data());
  }

  static Integer64 hash(const std::wstring& text) {
    return static_cast<Integer64>(std::hash<std::wstring>()(text));
  }
};

namespace format {
using HLAASCIIchar = Scalar<std::uint8_t>;
using HLAASCIIstring = AsciiString;
using HLAboolean = Scalar<std::uint32_t>;
using HLAbyte = Scalar<std::uint8_t>;
using HLAfloat32BE = Scalar<std::uint32_t>;
using HLAfloat32LE = Scalar<std::uint32_t, Endian::little>;
using HLAfloat64BE = Scalar<std::uint64_t>;
using HLAfloat64LE = Scalar<std::uint64_t, Endian::little>;
using HLAinteger16BE = Scalar<std::uint16_t>;
using HLAinteger16LE = Scalar<std::uint16_t, Endian::little>;
using HLAinteger32BE = Scalar<std::uint32_t>;
using HLAinteger32LE = Scalar<std::uint32_t, Endian::little>;
using HLAinteger64BE = Scalar<std::uint64_t>;
using HLAinteger64LE = Scalar<std::uint64_t, Endian::little>;
using HLAoctet = Scalar<std::uint8_t>;
using HLAoctetPairBE = Scalar<std::uint16_t>;
using HLAoctetPairLE = Scalar<std::uint16_t, Endian::little>;
using HLAunicodeChar = Scalar<std::uint16_t>;
using HLAunicodeString = UnicodeString;
using HLAunsignedInteger16BE = HLAinteger16BE;
using HLAunsignedInteger16LE = HLAinteger16LE;
using HLAunsignedInteger32BE = HLAinteger32BE;
using HLAunsignedInteger32LE = HLAinteger32LE;
using HLAunsignedInteger64BE = HLAinteger64BE;
using HLAunsignedInteger64LE = HLAinteger64LE;
}  // namespace format

template <class Value, class Format>
class ValueCodec final : public Codec {
 public:
  ValueCodec() { _address = &_own; }
  explicit ValueCodec(Value value) : _own(std::move(value)) { _address = &_own; }
  explicit ValueCodec(Value* external) : _isExternal(external != nullptr) {
    _address = _isExternal ? external : &_own;
  }
  ValueCodec(const ValueCodec& other) : ValueCodec(other.value()) {}

  Value& value() const { return *static_cast<Value*>(_address); }
  Integer64 hash() const { return Format::hash(value()); }

  void pointAt(Value* external) {
    if (external == nullptr) {
      refuse(L"the data pointer is null");
    }
    _address = external;
    _isExternal = true;
  }

  unsigned boundary() const override { return Format::boundary; }
  std::size_t length() const override { return Format::length(value()); }
  void write(Writer& writer) const override { Format::write(writer, value()); }
  void read(Reader& reader) override {
    // A branch, so that the usual store need not wait for its address to be loaded.
    __builtin_expect(_isExternal, false) ? Format::read(reader, value()) : Format::read(reader, _own);
  }
  PlainForm plainForm() const override { return Format::template plainForm<Value>; }

 private:
  Value _own{};
  bool _isExternal = false;
};

}  // namespace
}  // namespace partita

namespace PARTITA_NAMESPACE {

using namespace partita;

#define PARTITA_DEFINE_BASIC_ELEMENT(Name, Value)                                             \
  using Name##Codec = ValueCodec<Value, format::Name>;                                        \
  PARTITA_DEFINE_ELEMENT(Name, Name##Codec)                                                   \
  Name::Name() { makeCodec<Name##Codec>(_impl); }                                             \
  Name::Name(const Value& inData) { makeCodec<Name##Codec>(_impl, inData); }                  \
  Name::Name(Value* inData) { makeCodec<Name##Codec>(_impl, inData); }                        \
  Name& Name::operator=(const Name& rhs) { return this != &rhs ? *this = rhs.get() : *this; } \
  Name& Name::operator=(Value rhs) {                                                          \
    std::swap(codecAt<Name##Codec>(_impl).value(), rhs);                                      \
    return *this;                                                                             \
  }                                                                                           \
  Integer64 Name::hash() const { return codecAt<Name##Codec>(_impl).hash(); }                 \
  void Name::setDataPointer(Value* inData) { codecAt<Name##Codec>(_impl).pointAt(inData); }   \
  PARTITA_CHAINED(Name) Name::set(Value inData) {                                             \
    std::swap(codecAt<Name##Codec>(_impl).value(), inData);                                   \
    PARTITA_RETURN_CHAINED;                                                                   \
  }                                                                                           \
  Value Name::get() const { return codecAt<Name##Codec>(_impl).value(); }                     \
  Name::operator Value() const { return get(); }

PARTITA_BASIC_DATA_ELEMENTS(PARTITA_DEFINE_BASIC_ELEMENT)

}  // namespace PARTITA_NAMESPACE
