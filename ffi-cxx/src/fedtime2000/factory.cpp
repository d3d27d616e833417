// What the libfedtime of 2000 holds beside the two time classes: their factories, and CERTI's names for them.

#include <memory>

#include "time/axis.h"

#include <RTI/HLAfloat64TimeFactory.h>
#include <RTI/HLAinteger64TimeFactory.h>
#include <RTI/RTI1516fedTime.h>

using namespace partita;

static constexpr const wchar_t* certiName = L"certiFedTime1516";

#define PARTITA_DEFINE_ALIAS(Class, Parent, Base)    \
  Class::Class() = default;                          \
  Class::Class(double value) : Parent(value) {}      \
  Class::Class(const Base& value) : Parent(value) {} \
  Class::Class(const Class&) = default;              \
  Class::~Class() = default;                         \
  std::wstring Class::implementationName() const { return certiName; }

PARTITA_DEFINE_ALIAS(RTI1516fedTime, HLAfloat64Time, LogicalTime)
PARTITA_DEFINE_ALIAS(RTI1516fedTimeInterval, HLAfloat64Interval, LogicalTimeInterval)

#define PARTITA_DEFINE_FACTORY(Factory, Time, Interval)                                        \
  Factory::Factory() = default;                                                                \
  Factory::~Factory() = default;                                                               \
  std::unique_ptr<LogicalTime> Factory::makeLogicalTime() { return std::make_unique<Time>(); } \
  std::unique_ptr<LogicalTimeInterval> Factory::makeLogicalTimeInterval() {                    \
    return std::make_unique<Interval>();                                                       \
  }

PARTITA_DEFINE_FACTORY(HLAinteger64TimeFactory, HLAinteger64Time, HLAinteger64Interval)
PARTITA_DEFINE_FACTORY(HLAfloat64TimeFactory, HLAfloat64Time, HLAfloat64Interval)
PARTITA_DEFINE_FACTORY(RTI1516fedTimeFactory, RTI1516fedTime, RTI1516fedTimeInterval)

std::unique_ptr<LogicalTimeFactory> LogicalTimeFactoryFactory::makeLogicalTimeFactory(
    const std::wstring& implementationName) {
  if (implementationName.empty() || implementationName == FloatAxis::name) {
    return std::make_unique<HLAfloat64TimeFactory>();
  }
  if (implementationName == IntegerAxis::name) {
    return std::make_unique<HLAinteger64TimeFactory>();
  }
  if (implementationName == certiName || implementationName == L"CERTI") {
    return std::make_unique<RTI1516fedTimeFactory>();
  }
  return nullptr;
}
