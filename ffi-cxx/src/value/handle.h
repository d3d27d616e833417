// A handle's number lives in its pointer, so a handle owns nothing. Zero is the invalid handle.

#pragma once

#include <cstdint>
#include <type_traits>

#include "edition.h"
#include "value/bytes.h"

namespace partita {

template <class Handle>
using HandleNumber = std::conditional_t<std::is_same_v<Handle, RegionHandle> ||
                                            std::is_same_v<Handle, MessageRetractionHandle>,
                                        std::uint64_t, std::uint32_t>;

// Names the class that a handle class has as its friend.
template <class Handle>
struct FriendOf;

}  // namespace partita

#define PARTITA_DEFINE_HANDLE_FRIEND(Name)                                                                   \
  class PARTITA_NAMESPACE::Name##Friend {                                                                    \
   public:                                                                                                   \
    static std::uint64_t get(const Name& handle) { return partita::bitCast<std::uint64_t>(handle._impl); }   \
    static void set(Name& handle, std::uint64_t number) {                                                    \
      handle._impl = partita::bitCast<Name##Implementation*>(number);                                        \
    }                                                                                                        \
    static Name make(std::uint64_t number) { return Name(partita::bitCast<Name##Implementation*>(number)); } \
    static Name decode(const VariableLengthData& encodedValue) { return Name(encodedValue); }                \
  };                                                                                                         \
  template <>                                                                                                \
  struct partita::FriendOf<PARTITA_NAMESPACE::Name> : PARTITA_NAMESPACE::Name##Friend {};

#define PARTITA_DECLARE_HANDLE_FRIEND(Name) class Name##Friend;

namespace PARTITA_NAMESPACE {
PARTITA_HANDLES(PARTITA_DECLARE_HANDLE_FRIEND)
}  // namespace PARTITA_NAMESPACE

PARTITA_HANDLES(PARTITA_DEFINE_HANDLE_FRIEND)

#undef PARTITA_DECLARE_HANDLE_FRIEND
#undef PARTITA_DEFINE_HANDLE_FRIEND

namespace partita {

template <class Handle>
HandleNumber<Handle> numberOf(const Handle& handle) {
  return static_cast<HandleNumber<Handle>>(FriendOf<Handle>::get(handle));
}

template <class Handle>
Handle makeHandle(HandleNumber<Handle> number) {
  return FriendOf<Handle>::make(number);
}

template <class Handle>
void setNumber(Handle& handle, HandleNumber<Handle> number) {
  FriendOf<Handle>::set(handle, number);
}

// Throws CouldNotDecode unless the value has the length of such a handle.
template <class Handle>
Handle decodeHandle(const VariableLengthData& encodedValue) {
  return FriendOf<Handle>::decode(encodedValue);
}

}  // namespace partita
