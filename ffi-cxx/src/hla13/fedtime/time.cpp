// RTIfedTime, and the factory that makes it the federate's time class.

#include <endian.h>

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <fedtime.hh>
#include <limits>
#include <ostream>

#include "hla13/printing.h"

using partita::toBoolean;

namespace {

using Limits = std::numeric_limits<double>;

// Programs compare with these, so they are what each ABI's own libraries have.
#ifdef PARTITA_HLA13_OPENRTI
constexpr double epsilon = Limits::denorm_min();
constexpr double positiveInfinity = Limits::infinity();
#else
constexpr double epsilon = 1e-9;
constexpr double positiveInfinity = Limits::max();
#endif

double valueOf(const RTI::FedTime& time) {
  const auto* const ours = dynamic_cast<const RTIfedTime*>(&time);
  if (ours == nullptr) {
    throw RTI::InvalidFederationTime("the other time is not an RTIfedTime");
  }
  return ours->getTime();
}

// An interval that is not zero always moves a time, so that epsilon does.
double moved(double time, double interval) {
  const double sum = time + interval;
  if (sum != time || interval == 0 || std::abs(time) >= positiveInfinity) {
    return sum;
  }
  return std::nextafter(time, std::copysign(Limits::infinity(), interval));
}

// The shortest text that reads back as the same number.
std::array<char, 32> textOf(double value) {
  std::array<char, 32> text{};
  std::to_chars(text.data(), text.data() + text.size() - 1, value);
  return text;
}

}  // namespace

#ifdef PARTITA_HLA13_OPENRTI
RTIfedTime::RTIfedTime(const double& value) : _fedTime(value) {}
#else
RTIfedTime::RTIfedTime(const double& value)
    : _fedTime(value), _zero(0), _epsilon(epsilon), _positiveInfinity(positiveInfinity) {}
#endif
RTIfedTime::RTIfedTime() : RTIfedTime(0.0) {}
RTIfedTime::RTIfedTime(const FedTime& other) : RTIfedTime(valueOf(other)) {}
RTIfedTime::RTIfedTime(const RTIfedTime& other) : RTIfedTime(other._fedTime) {}
RTIfedTime::~RTIfedTime() = default;

double RTIfedTime::getTime() const { return _fedTime; }
void RTIfedTime::setZero() { _fedTime = 0; }
RTI::Boolean RTIfedTime::isZero() { return toBoolean(_fedTime == 0); }
void RTIfedTime::setEpsilon() { _fedTime = epsilon; }
void RTIfedTime::setPositiveInfinity() { _fedTime = positiveInfinity; }
RTI::Boolean RTIfedTime::isPositiveInfinity() { return toBoolean(_fedTime >= Limits::max()); }

RTI::FedTime& RTIfedTime::operator=(const FedTime& other) { return *this = valueOf(other); }
// NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it copies one number.
RTI::FedTime& RTIfedTime::operator=(const RTIfedTime& other) { return *this = other._fedTime; }
RTI::FedTime& RTIfedTime::operator=(const double& other) {
  _fedTime = other;
  return *this;
}

RTI::FedTime& RTIfedTime::operator+=(const double& other) { return *this = moved(_fedTime, other); }
RTI::FedTime& RTIfedTime::operator-=(const double& other) { return *this = moved(_fedTime, -other); }
RTI::FedTime& RTIfedTime::operator*=(const double& other) { return *this = _fedTime * other; }
RTI::FedTime& RTIfedTime::operator/=(const double& other) { return *this = _fedTime / other; }

#define PARTITA_ARITHMETIC(sign, assignment)                                           \
  RTI::FedTime& RTIfedTime::operator assignment(const FedTime& other) {                \
    return *this assignment valueOf(other);                                            \
  }                                                                                    \
  RTIfedTime RTIfedTime::operator sign(const double& other) PARTITA_TIME_ARITHMETIC {  \
    RTIfedTime result(*this);                                                          \
    result assignment other;                                                           \
    return result;                                                                     \
  }                                                                                    \
  RTIfedTime RTIfedTime::operator sign(const FedTime& other) PARTITA_TIME_ARITHMETIC { \
    return *this sign valueOf(other);                                                  \
  }                                                                                    \
  RTIfedTime operator sign(const double& left, const RTI::FedTime& right) {            \
    return RTIfedTime(left) sign right;                                                \
  }

PARTITA_ARITHMETIC(+, +=)
PARTITA_ARITHMETIC(-, -=)
PARTITA_ARITHMETIC(*, *=)
PARTITA_ARITHMETIC(/, /=)

#define PARTITA_COMPARISON(sign, Other, value) \
  RTI::Boolean RTIfedTime::operator sign(const Other& other) const { return toBoolean(_fedTime sign value); }

PARTITA_COMPARISON(==, double, other)
PARTITA_COMPARISON(!=, double, other)
PARTITA_COMPARISON(==, FedTime, valueOf(other))
PARTITA_COMPARISON(!=, FedTime, valueOf(other))
PARTITA_COMPARISON(<, FedTime, valueOf(other))
PARTITA_COMPARISON(<=, FedTime, valueOf(other))
PARTITA_COMPARISON(>, FedTime, valueOf(other))
PARTITA_COMPARISON(>=, FedTime, valueOf(other))
#ifdef PARTITA_HLA13_OPENRTI
PARTITA_COMPARISON(<, double, other)
PARTITA_COMPARISON(<=, double, other)
PARTITA_COMPARISON(>, double, other)
PARTITA_COMPARISON(>=, double, other)

bool RTIfedTime::isEpsilon() const { return _fedTime == epsilon; }
#endif

int RTIfedTime::encodedLength() const { return sizeof _fedTime; }

void RTIfedTime::encode(char* buffer) const {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &_fedTime, sizeof bits);
  bits = htobe64(bits);
  std::memcpy(buffer, &bits, sizeof bits);
}

int RTIfedTime::getPrintableLength() const {
  return static_cast<int>(std::strlen(textOf(_fedTime).data())) + 1;
}

void RTIfedTime::getPrintableString(char* buffer) PARTITA_PRINTING {
  const auto text = textOf(_fedTime);
  std::memcpy(buffer, text.data(), std::strlen(text.data()) + 1);
}

RTI::FedTime* RTI::FedTimeFactory::makeZero() { return new RTIfedTime; }

RTI::FedTime* RTI::FedTimeFactory::decode(const char* buffer) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, buffer, sizeof bits);
  bits = be64toh(bits);
  double value = 0;
  std::memcpy(&value, &bits, sizeof value);
  return new RTIfedTime(value);
}

#ifdef PARTITA_HLA13_NG
RTI::FedTime::~FedTime() = default;
#endif

#ifndef PARTITA_HLA13_DLC
std::ostream& operator<<(std::ostream& stream, const RTI::FedTime& time) {
  return stream << partita::printable(time);
}
#endif
