// What a LogicalTimeFactory makes, in the same words for each edition.

#pragma once

#include <memory>

#include "edition.h"

namespace partita {

template <class Value>
std::unique_ptr<Value> nonNull(std::unique_ptr<Value> value) {
  if (!value) {
    throw CouldNotDecode(L"the time factory gave no value");
  }
  return value;
}

// The factory of 2000 makes only blank values, which are then set.
#if PARTITA_EDITION == 2000
#define PARTITA_MAKE(blank, set, make)   \
  auto value = nonNull(factory.blank()); \
  value->set;                            \
  return value
#else
#define PARTITA_MAKE(blank, set, make) return nonNull(factory.make)
#endif

inline std::unique_ptr<LogicalTime> makeInitial(LogicalTimeFactory& factory) {
  PARTITA_MAKE(makeLogicalTime, setInitial(), makeInitial());
}

inline std::unique_ptr<LogicalTime> makeFinal(LogicalTimeFactory& factory) {
  PARTITA_MAKE(makeLogicalTime, setFinal(), makeFinal());
}

inline std::unique_ptr<LogicalTime> makeTime(LogicalTimeFactory& factory, const VariableLengthData& encoded) {
  PARTITA_MAKE(makeLogicalTime, decode(encoded), decodeLogicalTime(encoded));
}

inline std::unique_ptr<LogicalTimeInterval> makeZero(LogicalTimeFactory& factory) {
  PARTITA_MAKE(makeLogicalTimeInterval, setZero(), makeZero());
}

inline std::unique_ptr<LogicalTimeInterval> makeEpsilon(LogicalTimeFactory& factory) {
  PARTITA_MAKE(makeLogicalTimeInterval, setEpsilon(), makeEpsilon());
}

inline std::unique_ptr<LogicalTimeInterval> makeInterval(LogicalTimeFactory& factory,
                                                         const VariableLengthData& encoded) {
  PARTITA_MAKE(makeLogicalTimeInterval, decode(encoded), decodeLogicalTimeInterval(encoded));
}

#undef PARTITA_MAKE

}  // namespace partita
