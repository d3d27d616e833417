// Logical times and intervals of 2000, in both directions. The federate's classes are known only by their
// virtual functions, so they cross as their encodings, which the C API maps to the federation's type.

#pragma once

#include <memory>
#include <type_traits>
#include <typeinfo>
#include <utility>

#include "ambassador/results.h"
#include "ambassador/time_factory.h"

namespace partita {

class CTime {
 public:
  template <class Base>
  explicit CTime(const Base& value)
      : _encoded(value.encode()), _time{PARTITA_TIME_CUSTOM, 0, 0, toC(_encoded)} {}
  CTime(const CTime&) = delete;

  operator const partita_time*() const { return &_time; }

 private:
  VariableLengthData _encoded;
  partita_time _time;
};

// The classes that one factory makes.
class TimeClass {
 public:
  explicit TimeClass(std::unique_ptr<LogicalTimeFactory> factory)
      : _factory(std::move(factory)),
        _delivered(makeInitial(*_factory)),
        _timeType(typeOf(*_delivered)),
        _intervalType(typeOf(*makeZero(*_factory))) {}

  // Null if libfedtime has no class of that name. Some say so by an exception.
  static std::unique_ptr<TimeClass> named(const std::wstring& name) {
    try {
      auto factory = LogicalTimeFactoryFactory::makeLogicalTimeFactory(name);
      return factory ? std::make_unique<TimeClass>(std::move(factory)) : nullptr;
    } catch (const Exception&) {
      return nullptr;
    }
  }

  std::wstring name() const { return _delivered->implementationName(); }

  // Makes it the ambassador's. False if it is of a custom type.
  bool useFor(const partita_ambassador* ambassador) const {
    bool mapped = false;
    check(partita_use_time_class(ambassador, CTime(*makeFinal(*_factory)), &mapped));
    return mapped;
  }

  // The bytes of another class would be misread, so its value is assigned to one of this class, or refused.
  CTime pass(const LogicalTime& time) const {
    return typeid(time) == _timeType ? CTime(time) : CTime(*makeInitial(*_factory) = time);
  }

  CTime pass(const LogicalTimeInterval& interval) const {
    try {
      return typeid(interval) == _intervalType ? CTime(interval) : CTime(*makeZero(*_factory) = interval);
    } catch (const InvalidLogicalTimeInterval& refusal) {
      throw InvalidLookahead(refusal.what());
    }
  }

  // For a callback. It lasts until the next.
  const LogicalTime& deliver(const partita_time& time) {
    _delivered->decode(borrowed(time.custom));
    return *_delivered;
  }

  // Assigns a query's output, and frees it. A target of another class throws.
  template <class Base>
  void take(const partita_time& output, Base& target) const {
    const Given memory(output.custom.data);
    if constexpr (std::is_same_v<Base, LogicalTime>) {
      target = *makeTime(*_factory, borrowed(output.custom));
    } else {
      target = *makeInterval(*_factory, borrowed(output.custom));
    }
  }

 private:
  template <class Base>
  static const std::type_info& typeOf(const Base& value) {
    return typeid(value);
  }

  std::unique_ptr<LogicalTimeFactory> _factory;
  std::unique_ptr<LogicalTime> _delivered;
  const std::type_info& _timeType;
  const std::type_info& _intervalType;
};

}  // namespace partita
