// Logical times and intervals, in both directions. A class of the user's own crosses as its encoding.

#pragma once

#include <memory>
#include <string>
#include <type_traits>
#include <typeinfo>
#include <variant>

#include "ambassador/results.h"
#include "time/classes.h"

namespace partita {

// What differs between a LogicalTime and a LogicalTimeInterval.
template <class Base>
struct TimeTraits;

template <>
struct TimeTraits<LogicalTime> {
  using Integer = HLAinteger64Time;
  using Float = HLAfloat64Time;

  template <class Standard>
  static auto number(const Standard& time) {
    return time.getTime();
  }
  static auto decode(LogicalTimeFactory& factory, const VariableLengthData& encoded) {
    return factory.decodeLogicalTime(encoded);
  }
};

template <>
struct TimeTraits<LogicalTimeInterval> {
  using Integer = HLAinteger64Interval;
  using Float = HLAfloat64Interval;

  template <class Standard>
  static auto number(const Standard& interval) {
    return interval.getInterval();
  }
  static auto decode(LogicalTimeFactory& factory, const VariableLengthData& encoded) {
    return factory.decodeLogicalTimeInterval(encoded);
  }
};

// A replaced libfedtime need not know the standard types.
inline std::unique_ptr<LogicalTimeFactory> makeTimeFactory(const partita_ambassador* ambassador) {
  const std::wstring name = timeImplementationName(ambassador);
  auto factory = LogicalTimeFactoryFactory::makeLogicalTimeFactory(name);
  if (!factory) {
    factory = HLAlogicalTimeFactoryFactory::makeLogicalTimeFactory(name);
  }
  if (!factory) {
    throw RTIinternalError(L"libfedtime has no time implementation named \"" + name + L"\"");
  }
  return factory;
}

template <class Base>
class CTime {
 public:
  explicit CTime(const Base& value) {
    if (typeid(value) == typeid(Float)) {
      set(static_cast<const Float&>(value));
    } else if (typeid(value) == typeid(Integer)) {
      set(static_cast<const Integer&>(value));
    } else {
      encode(value);
    }
  }
  CTime(const CTime&) = delete;

  operator const partita_time*() const { return &_time; }

 private:
  using Integer = typename TimeTraits<Base>::Integer;
  using Float = typename TimeTraits<Base>::Float;

  void set(const Float& value) { _time = {PARTITA_TIME_FLOAT64, 0, TimeTraits<Base>::number(value), {}}; }
  void set(const Integer& value) { _time = {PARTITA_TIME_INTEGER64, TimeTraits<Base>::number(value), 0, {}}; }

  // A class that goes by a standard type's name, as a subclass does, has that type's encoding.
  void encode(const Base& value) {
    _encoded = value.encode();
    if (!setIfNamed<Float>(value) && !setIfNamed<Integer>(value)) {
      _time = {PARTITA_TIME_CUSTOM, 0, 0, {_encoded.data(), _encoded.size()}};
    }
  }

  template <class Standard>
  bool setIfNamed(const Base& value) {
    Standard standard;
    if (standard.implementationName() != value.implementationName()) {
      return false;
    }
    standard.decode(_encoded);
    set(standard);
    return true;
  }

  partita_time _time{};
  VariableLengthData _encoded;
};

inline CTime<LogicalTime> toC(const LogicalTime& time) { return CTime<LogicalTime>(time); }

inline CTime<LogicalTimeInterval> toC(const LogicalTimeInterval& interval) {
  return CTime<LogicalTimeInterval>(interval);
}

// An object of the federation's class. One of a standard class needs no allocation.
template <class Base>
class CxxTime {
 public:
  CxxTime(const partita_ambassador* ambassador, const partita_time& time) {
    if (time.kind == PARTITA_TIME_FLOAT64) {
      _value = &_storage.template emplace<Float>(time.float64);
    } else if (time.kind == PARTITA_TIME_INTEGER64) {
      _value = &_storage.template emplace<Integer>(time.integer64);
    } else {
      auto decoded = TimeTraits<Base>::decode(*makeTimeFactory(ambassador), borrowed(time.custom));
      _value = _storage.template emplace<std::unique_ptr<Base>>(std::move(decoded)).get();
    }
  }
  CxxTime(const CxxTime&) = delete;

  operator const Base&() const { return *_value; }

 private:
  using Integer = typename TimeTraits<Base>::Integer;
  using Float = typename TimeTraits<Base>::Float;

  std::variant<std::unique_ptr<Base>, Integer, Float> _storage;
  const Base* _value;
};

// Assigns a query's output, and frees it. A target of another class throws, as the standard says.
template <class Base>
void takeTime(const partita_ambassador* ambassador, const partita_time& output, Base& target) {
  const Given memory(output.custom.data);
  target = static_cast<const Base&>(CxxTime<Base>(ambassador, output));
}

}  // namespace partita
