// IEEE 1516.1-2010 C++ API, as implemented by Partita. See NOTICE.

#ifndef RTI_LogicalTime_h
#define RTI_LogicalTime_h

#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>
#include <RTI/VariableLengthData.h>

#include <iosfwd>
#include <string>

namespace rti1516e {

class LogicalTimeInterval;

// A point on the federation's time axis.
class RTI_EXPORT LogicalTime {
 public:
  virtual ~LogicalTime() = 0;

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
  virtual void decode(void* buffer, size_t bufferSize) = 0;
  virtual std::wstring toString() const = 0;
  virtual std::wstring implementationName() const = 0;
};

RTI_EXPORT std::wostream& operator<<(std::wostream& stream, const LogicalTime& value);

}  // namespace rti1516e

#endif  // RTI_LogicalTime_h
