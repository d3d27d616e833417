// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/time/LogicalTimeFactory.h>

namespace rti1516_2025 {

class HLAfloat64Interval;
class HLAfloat64Time;

const std::wstring HLAfloat64TimeName(L"HLAfloat64Time");

// The factory for HLAfloat64Time and HLAfloat64Interval.
class RTI_EXPORT HLAfloat64TimeFactory : public LogicalTimeFactory {
 public:
  HLAfloat64TimeFactory();
  ~HLAfloat64TimeFactory() override;

  std::unique_ptr<LogicalTime> makeInitial() override;
  std::unique_ptr<LogicalTime> makeFinal() override;
  std::unique_ptr<LogicalTimeInterval> makeZero() override;
  std::unique_ptr<LogicalTimeInterval> makeEpsilon() override;
  std::unique_ptr<LogicalTime> decodeLogicalTime(const VariableLengthData& encodedLogicalTime) override;
  std::unique_ptr<LogicalTime> decodeLogicalTime(const void* buffer, size_t bufferSize) override;
  std::unique_ptr<LogicalTimeInterval> decodeLogicalTimeInterval(
      const VariableLengthData& encodedValue) override;
  std::unique_ptr<LogicalTimeInterval> decodeLogicalTimeInterval(const void* buffer,
                                                                 size_t bufferSize) override;
  std::wstring getName() const override;

  virtual std::unique_ptr<HLAfloat64Time> makeLogicalTime(double value);
  virtual std::unique_ptr<HLAfloat64Interval> makeLogicalTimeInterval(double value);
};

}  // namespace rti1516_2025
