// A user's libfedtime, which knows no standard type. It is part of the test program, and a library for the
// server.

#include "ticks.h"

namespace ticks {

class Factory : public LogicalTimeFactory {
  using TimePointer = std::unique_ptr<LogicalTime>;
  using IntervalPointer = std::unique_ptr<LogicalTimeInterval>;

  template <class Pointer>
  static Pointer decoded(Pointer value, const VariableLengthData& data) {
    value->decode(data);
    return value;
  }

  TimePointer makeInitial() override { return std::make_unique<Time>(0); }
  TimePointer makeFinal() override { return std::make_unique<Time>(last); }
  IntervalPointer makeZero() override { return std::make_unique<Interval>(0); }
  IntervalPointer makeEpsilon() override { return std::make_unique<Interval>(1); }
  TimePointer decodeLogicalTime(const VariableLengthData& data) override {
    return decoded(makeInitial(), data);
  }
  TimePointer decodeLogicalTime(Buffer buffer, size_t size) override {
    return decoded(makeInitial(), {buffer, size});
  }
  IntervalPointer decodeLogicalTimeInterval(const VariableLengthData& data) override {
    return decoded(makeZero(), data);
  }
  IntervalPointer decodeLogicalTimeInterval(Buffer buffer, size_t size) override {
    return decoded(makeZero(), {buffer, size});
  }
  std::wstring getName() const override { return L"Ticks"; }
};

}  // namespace ticks

std::unique_ptr<PARTITA_NAMESPACE::LogicalTimeFactory>
PARTITA_NAMESPACE::LogicalTimeFactoryFactory::makeLogicalTimeFactory(const std::wstring& implementationName) {
  return implementationName == L"Ticks" ? std::make_unique<ticks::Factory>() : nullptr;
}
