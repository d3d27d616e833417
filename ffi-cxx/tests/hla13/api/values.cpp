// The sets, the exceptions and RTIfedTime.

#include <fedtime.hh>
#include <sstream>

#include "../federate.h"

static std::string valueAt(const RTI::AttributeHandleValuePairSet& set, RTI::ULong index) {
  RTI::ULong length = 0;
  const char* const value = set.getValuePointer(index, length);
  return {value, length};
}

TEST(aHandleSetKeepsItsOrderAndNoRepeats) {
  const std::unique_ptr<RTI::AttributeHandleSet> set(RTI::AttributeHandleSetFactory::create(1));
  for (const RTI::Handle handle : {7, 3, 7, 5}) {
    set->add(handle);
  }
  set->remove(3);
  CHECK(set->size() == 2 && set->getHandle(0) == 7 && set->getHandle(1) == 5);
  CHECK(set->isMember(5) && !set->isMember(3) && !set->isEmpty());
  CHECK_THROWS(RTI::ArrayIndexOutOfBounds, set->getHandle(2));
  CHECK_THROWS(RTI::AttributeNotDefined, set->remove(3));
}

TEST(aValueStaysWhereItIsWhileOthersComeAndGo) {
  const std::unique_ptr<RTI::AttributeHandleValuePairSet> set(RTI::AttributeSetFactory::create(1));
  set->add(900, "gone", 4);
  set->add(500, "a\0b", 3);
  RTI::ULong length = 0;
  const char* const first = set->getValuePointer(1, length);
  for (RTI::Handle handle = 1; handle <= 200; ++handle) {
    set->add(handle, "old", 3);
  }
  set->remove(900);
  set->add(200, "newer", 5);
  set->add(201, nullptr, 0);
  CHECK(set->size() == 202 && set->getValuePointer(0, length) == first);
  CHECK(valueAt(*set, 0) == std::string("a\0b", 3) && valueAt(*set, 200) == "newer" &&
        valueAt(*set, 201).empty());
  CHECK_THROWS(RTI::InvalidHandleValuePairSetContext, set->getOrderType(0));
  CHECK_THROWS(RTI::ValueLengthExceeded, set->add(1, "", ~RTI::ULong(0)));
  set->empty();
  CHECK(set->valid(set->start()) == 0);
}

TEST(anExceptionOwnsItsReason) {
  RTI::NameNotFound copy(nullptr);
  CHECK(*copy._reason == '\0');
  copy = RTI::NameNotFound(3, "no ship");
  std::ostringstream text;
  text << copy;
  CHECK(copy._serial == 3 && text.str() == "NameNotFound: no ship");
#ifndef PARTITA_HLA13_OPENRTI
  CHECK_THROWS(RTI::NameNotFound, std::unique_ptr<RTI::Exception>(copy.cloneSelf())->throwSelf());
#endif
}

TEST(timeIsADouble) {
  RTIfedTime time(1.5), epsilon, infinity;
  epsilon.setEpsilon();
  infinity.setPositiveInfinity();
  CHECK((time + 2.0).getTime() == 3.5 && (1.0 - time).getTime() == -0.5 && (time * time).getTime() == 2.25);
  CHECK(RTIfedTime(1e12) + epsilon > RTIfedTime(1e12) && (infinity + time).isPositiveInfinity());

  std::string encoding(time.encodedLength(), ' ');
  time.encode(encoding.data());
  CHECK(encoding == std::string("\x3f\xf8\0\0\0\0\0\0", 8));
  CHECK(*std::unique_ptr<RTI::FedTime>(RTI::FedTimeFactory::decode(encoding.data())) == time);
  std::ostringstream text;
  text << time;
  CHECK(text.str() == "1.5");
}
