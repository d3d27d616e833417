// The standard times and intervals. Each keeps its 64 bits in its pointer, and so owns nothing.

#include <algorithm>

#include "edition.h"
#include "time/axis.h"
#include "time/cast.h"

namespace partita {
namespace {

constexpr std::size_t encodedTimeLength = sizeof(std::uint64_t);

template <class Axis, class Refusal, class Operand>
[[noreturn]] void refuseOperand(const Operand& operand) {
  throw Refusal(operand.toString() + L" belongs to " + operand.implementationName() + L", not to " +
                Axis::name);
}

template <class Axis, class Time>
typename Axis::Value valueOf(const LogicalTime& time) {
  if (const auto* const concrete = downcast<Time>(time)) {
    return concrete->getTime();
  }
  refuseOperand<Axis, InvalidLogicalTime>(time);
}

template <class Axis, class Interval>
typename Axis::Value valueOf(const LogicalTimeInterval& interval) {
  if (const auto* const concrete = downcast<Interval>(interval)) {
    return concrete->getInterval();
  }
  refuseOperand<Axis, InvalidLogicalTimeInterval>(interval);
}

template <class Axis, class Value>
[[noreturn]] void refuseArithmetic(Value left, const wchar_t* operation, Value right) {
  throw IllegalTimeArithmetic(Axis::toString(left) + operation + Axis::toString(right) +
                              L" is outside the range of " + Axis::name);
}

template <class Axis, class Value>
Value sumOf(Value left, Value right) {
  if (const auto sum = Axis::add(left, right)) {
    return *sum;
  }
  refuseArithmetic<Axis>(left, L" + ", right);
}

template <class Axis, class Value>
Value differenceOf(Value left, Value right) {
  if (const auto difference = Axis::subtract(left, right)) {
    return *difference;
  }
  refuseArithmetic<Axis>(left, L" - ", right);
}

std::size_t encodeTime(std::uint64_t bits, void* buffer, std::size_t bufferSize) {
  if (buffer == nullptr || bufferSize < encodedTimeLength) {
    throw CouldNotEncode(L"a standard time or interval needs a buffer of 8 bytes");
  }
  store(buffer, bits);
  return encodedTimeLength;
}

template <class Axis>
typename Axis::Value decodeTime(const void* bytes, std::size_t size) {
  if (bytes == nullptr || size != encodedTimeLength) {
    throw CouldNotDecode(std::wstring(L"an encoded ") + Axis::name + L" has 8 bytes, not " +
                         std::to_wstring(bytes == nullptr ? 0 : size));
  }
  const auto value = bitCast<typename Axis::Value>(load<std::uint64_t>(bytes));
  if (!Axis::isNumber(value)) {
    throw CouldNotDecode(std::wstring(L"the encoded ") + Axis::name + L" is not a number");
  }
  return value;
}

}  // namespace
}  // namespace partita

#if PARTITA_EDITION >= 2010
namespace PARTITA_NAMESPACE {
#endif

using namespace partita;

// What an assignment and an addition return, and how a floating-point time is given.
#if PARTITA_EDITION == 2000
#define PARTITA_ASSIGNED(Class, Base) Class&
#define PARTITA_MOVED(Class, Base) Class&
#define PARTITA_FLOAT_ARGUMENT double
#else
#define PARTITA_MOVED(Class, Base) Base&
#define PARTITA_FLOAT_ARGUMENT const double&
#if PARTITA_EDITION == 2010
#define PARTITA_ASSIGNED(Class, Base) Base&
#else
#define PARTITA_ASSIGNED(Class, Base) Class&
#endif
#endif

#define PARTITA_DEFINE_COMPARISON(Class, Base, Axis, get, op)                   \
  bool Class::operator op(const Base& value) const {                            \
    return Axis::rank(Class::get()) op Axis::rank(valueOf<Axis, Class>(value)); \
  }

// What times and intervals have in common.
#define PARTITA_DEFINE_QUANTITY(Class, Base, Interval, Axis, get, set)                           \
  Class::Class() : _impl(nullptr) {}                                                             \
  Class::Class(const Class& value) : _impl(value._impl) {}                                       \
  Class::Class(const Base& value) : _impl(bitCast<Class##Impl*>(valueOf<Axis, Class>(value))) {} \
  Class::~Class() = default;                                                                     \
  Axis::Value Class::get() const { return bitCast<Axis::Value>(_impl); }                         \
  void Class::set(Axis::Value value) { _impl = bitCast<Class##Impl*>(value); }                   \
  Class::operator Axis::Value() const { return Class::get(); }                                   \
  Class& Class::operator=(const Class& value) {                                                  \
    if (this != &value) {                                                                        \
      _impl = value._impl;                                                                       \
    }                                                                                            \
    return *this;                                                                                \
  }                                                                                              \
  PARTITA_ASSIGNED(Class, Base) Class::operator=(const Base& value) {                            \
    Class::set(valueOf<Axis, Class>(value));                                                     \
    return *this;                                                                                \
  }                                                                                              \
  PARTITA_MOVED(Class, Base) Class::operator+=(const LogicalTimeInterval& addend) {              \
    Class::set(sumOf<Axis>(Class::get(), valueOf<Axis, Interval>(addend)));                      \
    return *this;                                                                                \
  }                                                                                              \
  PARTITA_MOVED(Class, Base) Class::operator-=(const LogicalTimeInterval& subtrahend) {          \
    Class::set(differenceOf<Axis>(Class::get(), valueOf<Axis, Interval>(subtrahend)));           \
    return *this;                                                                                \
  }                                                                                              \
  PARTITA_DEFINE_COMPARISON(Class, Base, Axis, get, >)                                           \
  PARTITA_DEFINE_COMPARISON(Class, Base, Axis, get, <)                                           \
  PARTITA_DEFINE_COMPARISON(Class, Base, Axis, get, ==)                                          \
  PARTITA_DEFINE_COMPARISON(Class, Base, Axis, get, >=)                                          \
  PARTITA_DEFINE_COMPARISON(Class, Base, Axis, get, <=)                                          \
  VariableLengthData Class::encode() const {                                                     \
    const auto bits = reorder<Endian::big>(bitCast<std::uint64_t>(_impl));                       \
    return {&bits, encodedTimeLength};                                                           \
  }                                                                                              \
  size_t Class::encode(void* buffer, size_t bufferSize) const {                                  \
    return encodeTime(bitCast<std::uint64_t>(_impl), buffer, bufferSize);                        \
  }                                                                                              \
  size_t Class::encodedLength() const { return encodedTimeLength; }                              \
  void Class::decode(const VariableLengthData& encoded) {                                        \
    Class::set(decodeTime<Axis>(encoded.data(), encoded.size()));                                \
  }                                                                                              \
  void Class::decode(EncodedTime buffer, size_t bufferSize) {                                    \
    Class::set(decodeTime<Axis>(buffer, std::min(bufferSize, encodedTimeLength)));               \
  }                                                                                              \
  std::wstring Class::toString() const { return Axis::toString(Class::get()); }                  \
  std::wstring Class::implementationName() const { return Axis::name; }

#define PARTITA_DEFINE_TIME_TYPE(Time, Interval, Axis, Argument)                                   \
  PARTITA_DEFINE_QUANTITY(Time, LogicalTime, Interval, Axis, getTime, setTime)                     \
  Time::Time(Argument value) : _impl(bitCast<Time##Impl*>(value)) {}                               \
  void Time::setInitial() { Time::setTime(0); }                                                    \
  bool Time::isInitial() const { return Axis::rank(Time::getTime()) == 0; }                        \
  void Time::setFinal() { Time::setTime(Axis::last); }                                             \
  bool Time::isFinal() const { return Axis::rank(Time::getTime()) == Axis::rank(Axis::last); }     \
                                                                                                   \
  PARTITA_DEFINE_QUANTITY(Interval, LogicalTimeInterval, Interval, Axis, getInterval, setInterval) \
  Interval::Interval(Axis::Value value) : _impl(bitCast<Interval##Impl*>(value)) {}                \
  void Interval::setZero() { Interval::setInterval(0); }                                           \
  bool Interval::isZero() const { return Axis::rank(Interval::getInterval()) == 0; }               \
  void Interval::setEpsilon() { Interval::setInterval(Axis::epsilon); }                            \
  bool Interval::isEpsilon() const {                                                               \
    return Axis::rank(Interval::getInterval()) == Axis::rank(Axis::epsilon);                       \
  }                                                                                                \
  void Interval::setToDifference(const LogicalTime& minuend, const LogicalTime& subtrahend) {      \
    Interval::setInterval(                                                                         \
        differenceOf<Axis>(valueOf<Axis, Time>(minuend), valueOf<Axis, Time>(subtrahend)));        \
  }

PARTITA_DEFINE_TIME_TYPE(HLAinteger64Time, HLAinteger64Interval, IntegerAxis, Integer64)
PARTITA_DEFINE_TIME_TYPE(HLAfloat64Time, HLAfloat64Interval, FloatAxis, PARTITA_FLOAT_ARGUMENT)

#if PARTITA_EDITION >= 2010
}  // namespace PARTITA_NAMESPACE
#endif
