#include <cfenv>
#include <cfloat>
#include <climits>
#include <cstring>
#include <limits>

#include "../check.h"

#include <RTI/time/HLAfloat64Time.h>
#include <RTI/time/HLAinteger64Time.h>

static double floatSum(double time, double interval) {
  HLAfloat64Time sum(time);
  sum += HLAfloat64Interval(interval);
  return sum.getTime();
}

TEST(timesEncodeAsBigEndianNumbers) {
  CHECK_BYTES(HLAinteger64Time(258).encode(), "0000000000000102");
  CHECK_BYTES(HLAinteger64Interval(1).encode(), "0000000000000001");
  CHECK_BYTES(HLAfloat64Time(1.5).encode(), "3ff8000000000000");
  CHECK_BYTES(HLAfloat64Interval(0.25).encode(), "3fd0000000000000");

  std::string buffer(10, '.');
  CHECK(HLAinteger64Time(0x6162636465666768).encode(buffer.data(), buffer.size()) == 8 &&
        buffer == "abcdefgh..");
  HLAinteger64Time decoded;
  decoded.decode(buffer.data(), buffer.size());
  CHECK(decoded.getTime() == 0x6162636465666768);
  CHECK_THROWS(CouldNotEncode, decoded.encode(buffer.data(), 7));
  CHECK_THROWS(CouldNotDecode, decoded.decode(buffer.data(), 7));
  CHECK_THROWS(CouldNotDecode, decoded.decode(check::bytes("000000000000000000")));
  CHECK_THROWS(CouldNotDecode, HLAfloat64Time().decode(check::bytes("7ff0000000000001")));
}

TEST(factoriesMakeTheEndsOfTheirAxes) {
  const auto integers = LogicalTimeFactoryFactory::makeLogicalTimeFactory(L"HLAinteger64Time");
  CHECK(integers->makeInitial()->isInitial() && integers->makeFinal()->isFinal());
  CHECK(integers->makeZero()->isZero() && integers->makeEpsilon()->isEpsilon());
  CHECK_BYTES(integers->makeFinal()->encode(), "7fffffffffffffff");
  CHECK(*integers->decodeLogicalTime(check::bytes("0000000000000005")) == HLAinteger64Time(5));

  const auto floats = LogicalTimeFactoryFactory::makeLogicalTimeFactory(L"");
  CHECK(floats->getName() == L"HLAfloat64Time" &&
        floats->makeZero()->implementationName() == L"HLAfloat64Time");
  CHECK_BYTES(floats->makeFinal()->encode(), "7fefffffffffffff");
  CHECK_BYTES(floats->makeEpsilon()->encode(), "0000000000000001");
  CHECK(*floats->decodeLogicalTimeInterval(check::bytes("4000000000000000")) == HLAfloat64Interval(2));

  CHECK(LogicalTimeFactoryFactory::makeLogicalTimeFactory(L"Unknown") == nullptr);
}

TEST(timesCompareAndAssignThroughTheirBase) {
  HLAfloat64Time concrete(1);
  LogicalTime& time = concrete;
  CHECK(time < HLAfloat64Time(2) && time > HLAfloat64Time(-2) && time <= concrete && time >= concrete);
  time = HLAfloat64Time(-0.0);
  CHECK(time == HLAfloat64Time() && time.isInitial());
}

TEST(theTwoTimeTypesDoNotMix) {
  HLAinteger64Time concrete(1);
  LogicalTime& time = concrete;
  CHECK_THROWS(InvalidLogicalTime, time < HLAfloat64Time(2));
  CHECK_THROWS(InvalidLogicalTime, HLAfloat64Time(time));
  CHECK_THROWS(InvalidLogicalTimeInterval, time += HLAfloat64Interval(2));
  CHECK_THROWS(InvalidLogicalTime, HLAfloat64Interval().setToDifference(time, time));
}

TEST(arithmeticStaysOnTheAxis) {
  HLAinteger64Time time(LLONG_MAX - 1);
  time += HLAinteger64Interval(1);
  CHECK_THROWS(IllegalTimeArithmetic, time += HLAinteger64Interval(1));
  CHECK(time.isFinal());
  CHECK_THROWS(IllegalTimeArithmetic, HLAinteger64Time(1) -= HLAinteger64Interval(2));
  CHECK_THROWS(IllegalTimeArithmetic, HLAfloat64Interval(1) -= HLAfloat64Interval(2));

  HLAfloat64Interval difference;
  difference.setToDifference(HLAfloat64Time(3.5), HLAfloat64Time(1));
  CHECK(difference.getInterval() == 2.5);
  CHECK_THROWS(IllegalTimeArithmetic, difference.setToDifference(HLAfloat64Time(1), HLAfloat64Time(3.5)));
}

TEST(epsilonMovesAFloatTimeToItsNeighbour) {
  HLAfloat64Interval epsilon;
  epsilon.setEpsilon();
  CHECK_BYTES((HLAfloat64Time(1) += epsilon).encode(), "3ff0000000000001");
  CHECK_BYTES((HLAfloat64Time(1) -= epsilon).encode(), "3fefffffffffffff");
  CHECK(floatSum(1, 0) == 1);
}

TEST(timesPrintInTheirShortestForm) {
  CHECK(HLAfloat64Time(0.1).toString() == L"0.1" && HLAfloat64Time(100000).toString() == L"100000");
  CHECK(HLAfloat64Time(-1.2345678901234567e-6).toString() == L"-0.0000012345678901234567");
  CHECK(HLAfloat64Time(DBL_MAX).toString() == L"1.7976931348623157e+308");
  CHECK(HLAinteger64Interval(42).toString() == L"42");
}

// A trap would end the program.
TEST(floatTimesWorkWithTrapsOn) {
  constexpr int traps = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW | FE_UNDERFLOW;
  using Limits = std::numeric_limits<double>;
  const std::vector<double> edges{0,
                                  Limits::denorm_min(),
                                  DBL_MIN,
                                  DBL_MIN * 1.5,
                                  1,
                                  -1,
                                  DBL_MAX,
                                  Limits::infinity(),
                                  Limits::quiet_NaN(),
                                  Limits::signaling_NaN()};
  std::feclearexcept(FE_ALL_EXCEPT);
  const bool canTrap = feenableexcept(traps) != -1;
  for (const double left : edges) {
    for (const double right : edges) {
      const HLAfloat64Time time(left);
      const HLAfloat64Time other(right);
      CHECK((time < other) != (time >= other) && !time.toString().empty());
      check::throws<IllegalTimeArithmetic>([&] { floatSum(left, right); });
      check::throws<IllegalTimeArithmetic>([&] { HLAfloat64Interval().setToDifference(time, other); });
    }
  }
  CHECK_THROWS(IllegalTimeArithmetic, floatSum(DBL_MAX, DBL_MAX));
  CHECK(!canTrap || fegetexcept() == traps);
  CHECK(std::fetestexcept(traps) == 0);
  fedisableexcept(traps);
}
