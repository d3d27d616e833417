#include "value/handle.h"

#include <ostream>
#include <string>

#include "value/data.h"

namespace partita {
namespace {

template <class Handle>
std::size_t encodeHandle(const Handle& handle, void* buffer, std::size_t bufferSize) {
  constexpr std::size_t length = sizeof(HandleNumber<Handle>);
  if (buffer == nullptr || bufferSize < length) {
    throw CouldNotEncode(L"the handle needs a buffer of " + std::to_wstring(length) + L" bytes");
  }
  store(buffer, numberOf(handle));
  return length;
}

template <class Number>
std::uint64_t decodeNumber(const VariableLengthData& encodedValue, const wchar_t* className) {
  if (encodedValue.size() != sizeof(Number)) {
    throw CouldNotDecode(std::wstring(L"an encoded ") + className + L" has " +
                         std::to_wstring(sizeof(Number)) + L" bytes, not " +
                         std::to_wstring(encodedValue.size()));
  }
  return load<Number>(encodedValue.data());
}

}  // namespace
}  // namespace partita

namespace PARTITA_NAMESPACE {

using namespace partita;

#define PARTITA_DEFINE_HANDLE(Name)                                                                         \
  Name::Name() : _impl(nullptr) {}                                                                          \
  Name::Name(Name##Implementation* impl) : _impl(impl) {}                                                   \
  Name::Name(const VariableLengthData& encodedValue)                                                        \
      : _impl(bitCast<Name##Implementation*>(decodeNumber<HandleNumber<Name>>(encodedValue, L"" #Name))) {} \
  Name::Name(const Name&) = default;                                                                        \
  Name::~Name() = default;                                                                                  \
  Name& Name::operator=(const Name&) = default;                                                             \
  bool Name::isValid() const { return _impl != nullptr; }                                                   \
  bool Name::operator==(const Name& rhs) const { return _impl == rhs._impl; }                               \
  bool Name::operator!=(const Name& rhs) const { return _impl != rhs._impl; }                               \
  bool Name::operator<(const Name& rhs) const { return numberOf(*this) < numberOf(rhs); }                   \
  VariableLengthData Name::encode() const {                                                                 \
    VariableLengthData encoded;                                                                             \
    store(overwrite(encoded, encodedLength()), numberOf(*this));                                            \
    return encoded;                                                                                         \
  }                                                                                                         \
  size_t Name::encode(void* buffer, size_t bufferSize) const {                                              \
    return encodeHandle(*this, buffer, bufferSize);                                                         \
  }                                                                                                         \
  size_t Name::encodedLength() const { return sizeof(HandleNumber<Name>); }                                 \
  std::wstring Name::toString() const { return std::to_wstring(numberOf(*this)); }                          \
  const Name##Implementation* Name::getImplementation() const { return _impl; }                             \
  Name##Implementation* Name::getImplementation() { return _impl; }                                         \
  std::wostream& operator<<(std::wostream& stream, const Name& value) { return stream << value.toString(); }

PARTITA_HANDLES(PARTITA_DEFINE_HANDLE)

#if PARTITA_EDITION >= 2010
#define PARTITA_EXTEND_HANDLE(Name)                                      \
  long Name::hash() const { return static_cast<long>(numberOf(*this)); } \
  void Name::encode(VariableLengthData& buffer) const {                  \
    store(overwrite(buffer, encodedLength()), numberOf(*this));          \
  }

PARTITA_HANDLES(PARTITA_EXTEND_HANDLE)
#endif

}  // namespace PARTITA_NAMESPACE
