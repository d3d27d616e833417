#include "ambassador/time_library.h"

#include <cstring>
#include <memory>
#include <string>

#include "ambassador/time_factory.h"
#include "value/text.h"

namespace partita {
namespace {

// An entry of the table. The user's classes say by an exception that there is no result.
template <auto function, class Result, class... Arguments>
Result withFactory(void* factory, Arguments... arguments) {
  try {
    return function(*static_cast<LogicalTimeFactory*>(factory), arguments...);
  } catch (...) {
    return {};
  }
}

void* openFactory(void* context, const char* name) {
  try {
    const auto make = reinterpret_cast<decltype(&LogicalTimeFactoryFactory::makeLogicalTimeFactory)>(context);
    return make(fromUtf8(name)).release();
  } catch (...) {
    return nullptr;
  }
}

void closeFactory(void* factory) { delete static_cast<LogicalTimeFactory*>(factory); }

std::unique_ptr<LogicalTime> timeOf(LogicalTimeFactory& factory, const void* bytes, std::size_t size) {
  return makeTime(factory, VariableLengthData(bytes, size));
}

std::unique_ptr<LogicalTimeInterval> intervalOf(LogicalTimeFactory& factory, const void* bytes,
                                                std::size_t size) {
  return makeInterval(factory, VariableLengthData(bytes, size));
}

template <class Bytes>
std::size_t yieldBytes(const Bytes& bytes, void* out, std::size_t capacity) {
  if (bytes.size() <= capacity) {
    std::memcpy(out, bytes.data(), bytes.size());
  }
  return bytes.size();
}

template <auto make>
std::size_t yieldConstant(LogicalTimeFactory& factory, void* out, std::size_t capacity) {
  return yieldBytes(make(factory)->encode(), out, capacity);
}

bool isBetween(const LogicalTime& time, const LogicalTime& first, const LogicalTime& last) {
  return time >= first && time <= last;
}

bool isTime(LogicalTimeFactory& factory, const void* bytes, std::size_t size) {
  return isBetween(*timeOf(factory, bytes, size), *makeInitial(factory), *makeFinal(factory));
}

bool isInterval(LogicalTimeFactory& factory, const void* bytes, std::size_t size) {
  return *intervalOf(factory, bytes, size) >= *makeZero(factory);
}

int compareTimes(LogicalTimeFactory& factory, const void* first, std::size_t firstSize, const void* second,
                 std::size_t secondSize) {
  const auto left = timeOf(factory, first, firstSize), right = timeOf(factory, second, secondSize);
  return static_cast<int>(*left > *right) - static_cast<int>(*left < *right);
}

// Not every class throws when it leaves its range: some wrap around.
template <bool forward>
std::size_t moveTime(LogicalTimeFactory& factory, const void* time, std::size_t timeSize,
                     const void* interval, std::size_t intervalSize, void* out, std::size_t capacity) {
  const auto start = timeOf(factory, time, timeSize), moved = timeOf(factory, time, timeSize);
  const auto distance = intervalOf(factory, interval, intervalSize);
  const bool inRange = forward ? isBetween(*moved += *distance, *start, *makeFinal(factory))
                               : isBetween(*moved -= *distance, *makeInitial(factory), *start);
  return inRange ? yieldBytes(moved->encode(), out, capacity) : 0;
}

std::size_t subtractTimes(LogicalTimeFactory& factory, const void* later, std::size_t laterSize,
                          const void* earlier, std::size_t earlierSize, void* out, std::size_t capacity) {
  const auto difference = makeZero(factory);
  difference->setToDifference(*timeOf(factory, later, laterSize), *timeOf(factory, earlier, earlierSize));
  return yieldBytes(difference->encode(), out, capacity);
}

std::size_t describeTime(LogicalTimeFactory& factory, const void* time, std::size_t size, void* out,
                         std::size_t capacity) {
  return yieldBytes(toUtf8(timeOf(factory, time, size)->toString()), out, capacity);
}

constexpr partita_time_library timeTypes = {
    sizeof(partita_time_library),
    openFactory,
    closeFactory,
    withFactory<yieldConstant<makeInitial>>,
    withFactory<yieldConstant<makeFinal>>,
    withFactory<yieldConstant<makeEpsilon>>,
    withFactory<isTime>,
    withFactory<isInterval>,
    withFactory<compareTimes>,
    withFactory<moveTime<true>>,
    withFactory<moveTime<false>>,
    withFactory<subtractTimes>,
    withFactory<describeTime>,
};

}  // namespace
}  // namespace partita

const partita_time_library PARTITA_TIME_TYPES = partita::timeTypes;
