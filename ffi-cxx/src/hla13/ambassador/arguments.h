// Between the API's arguments and the C API's. What toC returns lasts until the end of the call.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <limits>
#include <memory>
#include <type_traits>

#include "hla13/ambassador/exception.h"

namespace partita {

// Room for the items of one argument, on the stack unless they are many.
template <class Item, std::size_t few = 64>
class Room {
 public:
  explicit Room(std::size_t count) : _many(count > few ? new Item[count] : nullptr), _count(count) {}
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;

  Item* data() { return _many ? _many.get() : _few.data(); }
  const Item* data() const { return _many ? _many.get() : _few.data(); }
  std::size_t size() const { return _count; }

 private:
  std::array<Item, few> _few;
  std::unique_ptr<Item[]> _many;
  std::size_t _count;
};

// A number that no handle can have becomes the invalid handle.
template <class Number>
std::uint32_t toHandle(Number number) {
  return static_cast<std::uint64_t>(number) <= std::numeric_limits<std::uint32_t>::max() ? number : 0;
}

template <class List>
struct Handles : Room<std::uint32_t> {
  template <class Set>
  explicit Handles(const Set& set) : Room(set.size()) {
    for (std::size_t index = 0; index < size(); ++index) {
      data()[index] = toHandle(set.getHandle(index));
    }
  }
  operator List() const { return {data(), size()}; }
};

struct Values : Room<partita_value> {
  template <class Set>
  explicit Values(const Set& set) : Room(set.size()) {
    for (std::size_t index = 0; index < size(); ++index) {
      RTI::ULong length = 0;
      const char* const value = set.getValuePointer(index, length);
      data()[index] = {toHandle(set.getHandle(index)), value, length};
    }
  }
  operator partita_values() const { return {data(), size()}; }
};

// The C API reads a time or an interval from its class's encoding.
class EncodedTime : Room<char> {
 public:
  explicit EncodedTime(const RTI::FedTime& time) : Room(std::max(time.encodedLength(), 0)) {
    time.encode(data());
    _time.custom = {data(), size()};
  }
  operator const partita_time*() const { return &_time; }
  const partita_bytes& bytes() const { return _time.custom; }

 private:
  partita_time _time{PARTITA_TIME_CUSTOM, 0, 0, {}};
};

// Takes a time from the factory.
inline std::unique_ptr<RTI::FedTime> made(RTI::FedTime* time) {
  if (time == nullptr) {
    throw RTI::RTIinternalError("FedTimeFactory gave no time");
  }
  return std::unique_ptr<RTI::FedTime>(time);
}

inline std::unique_ptr<RTI::FedTime> decodeTime(const partita_time& time) {
  if (time.kind != PARTITA_TIME_CUSTOM) {
    throw RTI::RTIinternalError(
        "the federation's time type is not that of this libFedTime; see PARTITA_TIME");
  }
  return made(RTI::FedTimeFactory::decode(static_cast<const char*>(time.custom.data)));
}

// A tag is its text, without the zero byte.
inline partita_bytes tagOf(const char* tag) { return {tag, tag == nullptr ? 0 : std::strlen(tag)}; }

struct TagText : Room<char> {
  explicit TagText(partita_bytes tag) : Room(tag.size + 1) {
    *std::copy_n(static_cast<const char*>(tag.data), tag.size, data()) = '\0';
  }
  operator const char*() const { return data(); }
};

// For a name that is looked up, and that null cannot match.
inline const char* orEmpty(const char* text) { return text == nullptr ? "" : text; }

inline auto toC(const RTI::AttributeHandleSet& set) { return Handles<partita_attribute_set>(set); }
inline auto toC(const RTI::FederateHandleSet& set) { return Handles<partita_federate_set>(set); }
inline auto toC(const RTI::AttributeHandleValuePairSet& set) { return Values(set); }
inline auto toC(const RTI::ParameterHandleValuePairSet& set) { return Values(set); }
inline auto toC(const RTI::FedTime& time) { return EncodedTime(time); }
inline std::uint32_t toC(RTI::ULong handle) { return toHandle(handle); }
inline std::uint32_t toC(RTI::Long handle) { return toHandle(handle); }
inline bool toC(RTI::Boolean flag) { return flag != RTI::RTI_FALSE; }

// A number of 64 bits that is no handle of the API's.
struct Wide {
  std::uint64_t number;
};
inline std::uint64_t toC(Wide wide) { return wide.number; }

template <class Same, class = std::enable_if_t<!std::is_polymorphic_v<Same>>>
const Same& toC(const Same& same) {
  return same;
}

constexpr std::uint64_t serialMask = (std::uint64_t{1} << PARTITA_SERIAL_BITS) - 1;

inline RTI::EventRetractionHandle retractionOf(partita_message_retraction_handle handle) {
  return {static_cast<RTI::UniqueID>(handle & serialMask),
          static_cast<RTI::FederateHandle>(handle >> PARTITA_SERIAL_BITS)};
}

}  // namespace partita
