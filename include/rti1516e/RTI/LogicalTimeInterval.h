// IEEE 1516.1-2010 C++ API, as implemented by Partita. See NOTICE.

#ifndef RTI_LogicalTimeInterval_h
#define RTI_LogicalTimeInterval_h

#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>
#include <RTI/VariableLengthData.h>

#include <iosfwd>
#include <string>

namespace rti1516e {

class LogicalTime;

// A distance on the federation's time axis, such as a lookahead.
class RTI_EXPORT LogicalTimeInterval {
 public:
  virtual ~LogicalTimeInterval() = 0;

  virtual void setZero() = 0;
  virtual bool isZero() const = 0;
  virtual void setEpsilon() = 0;
  virtual bool isEpsilon() const = 0;
  virtual LogicalTimeInterval& operator=(const LogicalTimeInterval& value) = 0;
  virtual LogicalTimeInterval& operator+=(const LogicalTimeInterval& addend) = 0;
  virtual LogicalTimeInterval& operator-=(const LogicalTimeInterval& subtrahend) = 0;
  virtual bool operator>(const LogicalTimeInterval& value) const = 0;
  virtual bool operator<(const LogicalTimeInterval& value) const = 0;
  virtual bool operator==(const LogicalTimeInterval& value) const = 0;
  virtual bool operator>=(const LogicalTimeInterval& value) const = 0;
  virtual bool operator<=(const LogicalTimeInterval& value) const = 0;
  virtual void setToDifference(const LogicalTime& minuend, const LogicalTime& subtrahend) = 0;
  virtual VariableLengthData encode() const = 0;
  virtual size_t encode(void* buffer, size_t bufferSize) const = 0;
  virtual size_t encodedLength() const = 0;
  virtual void decode(const VariableLengthData& encodedValue) = 0;
  virtual void decode(void* buffer, size_t bufferSize) = 0;
  virtual std::wstring toString() const = 0;
  virtual std::wstring implementationName() const = 0;
};

RTI_EXPORT std::wostream& operator<<(std::wostream& stream, const LogicalTimeInterval& value);

}  // namespace rti1516e

#endif  // RTI_LogicalTimeInterval_h
