#include "hla13/ambassador/time_library.h"

#include <ostream>

#include "hla13/printing.h"

namespace partita {
namespace {

using Time = std::unique_ptr<RTI::FedTime>;

Time timeAfter(void (RTI::FedTime::*set)()) {
  Time time = made(RTI::FedTimeFactory::makeZero());
  (*time.*set)();
  return time;
}

// A class has no name, so its infinity tells it from others.
const char* implementationName() {
  static const std::string& name =
      *new std::string("FedTime:" + printable(*timeAfter(&RTI::FedTime::setPositiveInfinity)));
  return name.c_str();
}

// An entry of the table. The user's class says by an exception that there is no result.
template <auto function, class Result, class... Arguments>
Result entry(void*, Arguments... arguments) {
  try {
    return function(arguments...);
  } catch (...) {
    return {};
  }
}

void* openType(const char* name) {
  return std::strcmp(name, implementationName()) == 0 ? const_cast<char*>(implementationName()) : nullptr;
}

// FedTimeFactory::decode takes no length, so every encoding must be as long as zero's.
Time timeOf(const void* bytes, std::size_t size) {
  static const int length = timeAfter(&RTI::FedTime::setZero)->encodedLength();
  if (size != static_cast<std::size_t>(length)) {
    throw RTI::InvalidFederationTime("the encoding has the wrong length");
  }
  return made(RTI::FedTimeFactory::decode(static_cast<const char*>(bytes)));
}

std::size_t yield(partita_bytes bytes, void* out, std::size_t capacity) {
  if (bytes.size <= capacity) {
    std::memcpy(out, bytes.data, bytes.size);
  }
  return bytes.size;
}

template <auto set>
std::size_t yieldConstant(void* out, std::size_t capacity) {
  return yield(EncodedTime(*timeAfter(set)).bytes(), out, capacity);
}

bool isValid(const RTI::FedTime& time) {
  return time >= *timeAfter(&RTI::FedTime::setZero) && time <= *timeAfter(&RTI::FedTime::setPositiveInfinity);
}

bool isTime(const void* bytes, std::size_t size) { return isValid(*timeOf(bytes, size)); }

int compareTimes(const void* first, std::size_t firstSize, const void* second, std::size_t secondSize) {
  const Time left = timeOf(first, firstSize), right = timeOf(second, secondSize);
  return static_cast<int>(*left > *right) - static_cast<int>(*left < *right);
}

// Not every class throws when it leaves its range: some wrap around.
template <bool forward>
std::size_t moveTime(const void* time, std::size_t timeSize, const void* interval, std::size_t intervalSize,
                     void* out, std::size_t capacity) {
  const Time start = timeOf(time, timeSize), moved = timeOf(time, timeSize),
             distance = timeOf(interval, intervalSize);
  const bool hasMoved = forward ? (*moved += *distance) >= *start : (*moved -= *distance) <= *start;
  return hasMoved && isValid(*moved) ? yield(EncodedTime(*moved).bytes(), out, capacity) : 0;
}

std::size_t describeTime(const void* time, std::size_t size, void* out, std::size_t capacity) {
  const std::string text = printable(*timeOf(time, size));
  return yield({text.data(), text.size()}, out, capacity);
}

constexpr partita_time_library timeTypes = {
    sizeof(partita_time_library),
    entry<openType>,
    [](void*) {},
    entry<yieldConstant<&RTI::FedTime::setZero>>,
    entry<yieldConstant<&RTI::FedTime::setPositiveInfinity>>,
    entry<yieldConstant<&RTI::FedTime::setEpsilon>>,
    entry<isTime>,
    entry<isTime>,
    entry<compareTimes>,
    entry<moveTime<true>>,
    entry<moveTime<false>>,
    entry<moveTime<false>>,
    entry<describeTime>,
};

}  // namespace

const char* declareTimeClass(const Session& session) {
  if (session.get(partita_use_time_class, *timeAfter(&RTI::FedTime::setPositiveInfinity))) {
    return "";
  }
  static const partita_status added = partita_add_time_library(&timeTypes, nullptr);
  check(added);
  return implementationName();
}

}  // namespace partita

const partita_time_library partita_time_types = partita::timeTypes;

#ifdef PARTITA_HLA13_DLC
std::ostream& operator<<(std::ostream& stream, const RTI::FedTime& time) {
  return stream << partita::printable(time);
}
#endif
