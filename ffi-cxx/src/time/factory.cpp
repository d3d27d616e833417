#include <memory>

#include "edition.h"
#include "time/axis.h"

#include <RTI/time/HLAfloat64Time.h>
#include <RTI/time/HLAfloat64TimeFactory.h>
#include <RTI/time/HLAinteger64Time.h>
#include <RTI/time/HLAinteger64TimeFactory.h>

namespace partita {
namespace {

template <class Quantity, class... Encoding>
std::unique_ptr<Quantity> makeDecoded(const Encoding&... encoding) {
  auto quantity = std::make_unique<Quantity>();
  quantity->decode(encoding...);
  return quantity;
}

}  // namespace
}  // namespace partita

namespace PARTITA_NAMESPACE {

using namespace partita;

#define PARTITA_DEFINE_FACTORY(Factory, Time, Interval, Axis)                                       \
  Factory::Factory() = default;                                                                     \
  Factory::~Factory() = default;                                                                    \
  std::unique_ptr<LogicalTime> Factory::makeInitial() { return std::make_unique<Time>(); }          \
  std::unique_ptr<LogicalTime> Factory::makeFinal() { return std::make_unique<Time>(Axis::last); }  \
  std::unique_ptr<LogicalTimeInterval> Factory::makeZero() { return std::make_unique<Interval>(); } \
  std::unique_ptr<LogicalTimeInterval> Factory::makeEpsilon() {                                     \
    return std::make_unique<Interval>(Axis::epsilon);                                               \
  }                                                                                                 \
  std::unique_ptr<LogicalTime> Factory::decodeLogicalTime(const VariableLengthData& encoded) {      \
    return makeDecoded<Time>(encoded);                                                              \
  }                                                                                                 \
  std::unique_ptr<LogicalTime> Factory::decodeLogicalTime(EncodedTime buffer, size_t bufferSize) {  \
    return makeDecoded<Time>(buffer, bufferSize);                                                   \
  }                                                                                                 \
  std::unique_ptr<LogicalTimeInterval> Factory::decodeLogicalTimeInterval(                          \
      const VariableLengthData& encoded) {                                                          \
    return makeDecoded<Interval>(encoded);                                                          \
  }                                                                                                 \
  std::unique_ptr<LogicalTimeInterval> Factory::decodeLogicalTimeInterval(EncodedTime buffer,       \
                                                                          size_t bufferSize) {      \
    return makeDecoded<Interval>(buffer, bufferSize);                                               \
  }                                                                                                 \
  std::wstring Factory::getName() const { return Axis::name; }                                      \
  std::unique_ptr<Time> Factory::makeLogicalTime(Axis::Value value) {                               \
    return std::make_unique<Time>(value);                                                           \
  }                                                                                                 \
  std::unique_ptr<Interval> Factory::makeLogicalTimeInterval(Axis::Value value) {                   \
    return std::make_unique<Interval>(value);                                                       \
  }

PARTITA_DEFINE_FACTORY(HLAinteger64TimeFactory, HLAinteger64Time, HLAinteger64Interval, IntegerAxis)
PARTITA_DEFINE_FACTORY(HLAfloat64TimeFactory, HLAfloat64Time, HLAfloat64Interval, FloatAxis)

std::unique_ptr<LogicalTimeFactory> HLAlogicalTimeFactoryFactory::makeLogicalTimeFactory(
    const std::wstring& implementationName) {
  if (implementationName.empty() || implementationName == FloatAxis::name) {
    return std::make_unique<HLAfloat64TimeFactory>();
  }
  if (implementationName == IntegerAxis::name) {
    return std::make_unique<HLAinteger64TimeFactory>();
  }
  return nullptr;
}

}  // namespace PARTITA_NAMESPACE
