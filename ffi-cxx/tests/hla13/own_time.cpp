// A federate that has its own FedTime, in an encoding that the RTI does not know.

#include <cstring>

#include "federate.h"

class Turns : public RTI::FedTime {
 public:
  explicit Turns(int count = 0) : _count(count) {}
  Turns(const Turns&) = default;

  void setZero() override { _count = 0; }
  RTI::Boolean isZero() override { return *this == Turns(); }
  void setEpsilon() override { _count = 1; }
  void setPositiveInfinity() override { _count = last; }
  RTI::Boolean isPositiveInfinity() override { return *this == Turns(last); }
  FedTime& operator=(const FedTime& other) override { return set(of(other)); }
  FedTime& operator+=(const FedTime& other) override { return set(_count + of(other)); }
  FedTime& operator-=(const FedTime& other) override { return set(_count - of(other)); }
  RTI::Boolean operator<=(const FedTime& other) const override { return RTI::Boolean(_count <= of(other)); }
  RTI::Boolean operator<(const FedTime& other) const override { return RTI::Boolean(_count < of(other)); }
  RTI::Boolean operator>=(const FedTime& other) const override { return other <= *this; }
  RTI::Boolean operator>(const FedTime& other) const override { return other < *this; }
  RTI::Boolean operator==(const FedTime& other) const override { return RTI::Boolean(_count == of(other)); }
  int encodedLength() const override { return sizeof _count; }
  void encode(char* buffer) const override { std::memcpy(buffer, &_count, sizeof _count); }
  int getPrintableLength() const override { return 16; }
  void getPrintableString(char* buffer) PARTITA_PRINTING override {
    std::snprintf(buffer, 16, "T%d", _count);
  }

 private:
  static constexpr int last = 1000000;
  static int of(const FedTime& time) { return static_cast<const Turns&>(time)._count; }

  FedTime& set(int count) {
    _count = count;
    return *this;
  }

  int _count;
};

RTI::FedTime* RTI::FedTimeFactory::makeZero() { return new Turns; }

RTI::FedTime* RTI::FedTimeFactory::decode(const char* buffer) {
  int count = 0;
  std::memcpy(&count, buffer, sizeof count);
  return new Turns(count);
}

TEST(theFederationComputesWithTheFederatesClass) {
  Federate sender("turns"), receiver("turns");
  sender.rti.enableTimeRegulation(Turns(250), Turns(5));
  sender.await(1);
  receiver.rti.enableTimeConstrained();
  receiver.await(1);
  Turns bound;
  receiver.rti.queryLBTS(bound);
  CHECK(bound == Turns(255));

  CHECK_THROWS(RTI::InvalidFederationTime,
               sender.rti.sendInteraction(sender.hail, *sender.words, Turns(254), ""));
  for (const int time : {257, 255}) {
    CHECK(sender.rti.sendInteraction(sender.hail, *sender.words, Turns(time), "").sendingFederate ==
          sender.handle);
  }
  sender.rti.timeAdvanceRequest(Turns(300));
  receiver.rti.timeAdvanceRequest(Turns(300));
  receiver.await(4);
  CHECK(receiver.times == std::vector<std::string>{"T0", "T255", "T257", "T300"});
}

int main() { return runAll(); }
