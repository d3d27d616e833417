// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>
#include <RTI/VariableLengthData.h>

#include <ostream>
#include <string>

namespace rti1516_2025 {

class LogicalTimeInterval;

// A point on the federation's time axis.
class RTI_EXPORT LogicalTime {
 public:
  virtual ~LogicalTime() = default;

  virtual void setInitial() = 0;
  virtual bool isInitial() const = 0;
  virtual void setFinal() = 0;
  virtual bool isFinal() const = 0;
  virtual LogicalTime& operator=(const LogicalTime& value) = 0;
  virtual LogicalTime& operator+=(const LogicalTimeInterval& addend) = 0;
  virtual LogicalTime& operator-=(const LogicalTimeInterval& subtrahend) = 0;
  virtual bool operator>(const LogicalTime& value) const = 0;
  virtual bool operator<(const LogicalTime& value) const = 0;
  virtual bool operator==(const LogicalTime& value) const = 0;
  virtual bool operator>=(const LogicalTime& value) const = 0;
  virtual bool operator<=(const LogicalTime& value) const = 0;
  virtual VariableLengthData encode() const = 0;
  virtual size_t encode(void* buffer, size_t bufferSize) const = 0;
  virtual size_t encodedLength() const = 0;
  virtual void decode(const VariableLengthData& encodedLogicalTime) = 0;
  virtual void decode(const void* buffer, size_t bufferSize) = 0;
  virtual std::wstring toString() const = 0;
  virtual std::wstring implementationName() const = 0;
};

RTI_EXPORT std::wostream& operator<<(std::wostream& stream, const LogicalTime& value);

}  // namespace rti1516_2025
