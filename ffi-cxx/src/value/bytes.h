// Numbers as bytes.

#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace partita {

template <class To, class From>
To bitCast(const From& from) {
  static_assert(std::is_trivially_copyable_v<To> && std::is_trivially_copyable_v<From>);
  static_assert(sizeof(To) == sizeof(From));  // NOLINT(bugprone-sizeof-expression): either may be a pointer
  To to;
  std::memcpy(&to, &from, sizeof to);  // NOLINT(bugprone-sizeof-expression)
  return to;
}

enum class Endian { big = __ORDER_BIG_ENDIAN__, little = __ORDER_LITTLE_ENDIAN__, native = __BYTE_ORDER__ };

// Converts between the host's byte order and `order`, in either direction.
template <Endian order, class Unsigned>
Unsigned reorder(Unsigned bits) {
  static_assert(std::is_unsigned_v<Unsigned>);
  if constexpr (order == Endian::native || sizeof bits == 1) {
    return bits;
  } else if constexpr (sizeof bits == 2) {
    return __builtin_bswap16(bits);
  } else if constexpr (sizeof bits == 4) {
    return __builtin_bswap32(bits);
  } else {
    return __builtin_bswap64(bits);
  }
}

template <class Unsigned, Endian order = Endian::big>
Unsigned load(const void* source) {
  Unsigned bits = 0;
  std::memcpy(&bits, source, sizeof bits);
  return reorder<order>(bits);
}

template <class Unsigned, Endian order = Endian::big>
void store(void* target, Unsigned bits) {
  bits = reorder<order>(bits);
  std::memcpy(target, &bits, sizeof bits);
}

}  // namespace partita
