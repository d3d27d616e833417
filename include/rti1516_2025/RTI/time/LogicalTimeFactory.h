// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>

#include <memory>
#include <string>

namespace rti1516_2025 {

class LogicalTime;
class LogicalTimeInterval;
class VariableLengthData;

// Makes and decodes the times and intervals of one implementation.
class RTI_EXPORT LogicalTimeFactory {
 public:
  virtual ~LogicalTimeFactory() = 0;

  virtual std::unique_ptr<LogicalTime> makeInitial() = 0;
  virtual std::unique_ptr<LogicalTime> makeFinal() = 0;
  virtual std::unique_ptr<LogicalTimeInterval> makeZero() = 0;
  virtual std::unique_ptr<LogicalTimeInterval> makeEpsilon() = 0;
  virtual std::unique_ptr<LogicalTime> decodeLogicalTime(const VariableLengthData& encodedLogicalTime) = 0;
  virtual std::unique_ptr<LogicalTime> decodeLogicalTime(const void* buffer, size_t bufferSize) = 0;
  virtual std::unique_ptr<LogicalTimeInterval> decodeLogicalTimeInterval(
      const VariableLengthData& encodedValue) = 0;
  virtual std::unique_ptr<LogicalTimeInterval> decodeLogicalTimeInterval(const void* buffer,
                                                                         size_t bufferSize) = 0;
  virtual std::wstring getName() const = 0;
};

}  // namespace rti1516_2025
