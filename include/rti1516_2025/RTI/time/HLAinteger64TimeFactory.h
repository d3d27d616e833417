// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/encoding/EncodingConfig.h>
#include <RTI/time/LogicalTimeFactory.h>

namespace rti1516_2025 {

class HLAinteger64Interval;
class HLAinteger64Time;

const std::wstring HLAinteger64TimeName(L"HLAinteger64Time");

// The factory for HLAinteger64Time and HLAinteger64Interval.
class RTI_EXPORT HLAinteger64TimeFactory : public LogicalTimeFactory {
 public:
  HLAinteger64TimeFactory();
  ~HLAinteger64TimeFactory() override;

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

  virtual std::unique_ptr<HLAinteger64Time> makeLogicalTime(Integer64 value);
  virtual std::unique_ptr<HLAinteger64Interval> makeLogicalTimeInterval(Integer64 value);
};

}  // namespace rti1516_2025
