// IEEE 1516.1-2000 C++ API (SISO-STD-004.1), as implemented by Partita. See NOTICE.

#ifndef RTI_LogicalTimeInterval_h
#define RTI_LogicalTimeInterval_h

#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>
#include <RTI/VariableLengthData.h>

#include <iosfwd>
#include <string>

namespace rti1516 {

class LogicalTime;

// A distance on the federation's time axis, such as a lookahead.
class RTI_EXPORT LogicalTimeInterval {
 public:
  virtual ~LogicalTimeInterval() = 0;

  virtual void setZero() = 0;
  virtual bool isZero() const = 0;
  virtual void setEpsilon() = 0;
  virtual bool isEpsilon() const = 0;
  virtual LogicalTimeInterval& operator=(const LogicalTimeInterval& interval) = 0;
  virtual void setToDifference(const LogicalTime& minuend, const LogicalTime& subtrahend) = 0;
  virtual LogicalTimeInterval& operator+=(const LogicalTimeInterval& interval) = 0;
  virtual LogicalTimeInterval& operator-=(const LogicalTimeInterval& subtrahend) = 0;
  virtual bool operator>(const LogicalTimeInterval& interval) const = 0;
  virtual bool operator<(const LogicalTimeInterval& interval) const = 0;
  virtual bool operator==(const LogicalTimeInterval& interval) const = 0;
  virtual bool operator>=(const LogicalTimeInterval& interval) const = 0;
  virtual bool operator<=(const LogicalTimeInterval& interval) const = 0;
  virtual VariableLengthData encode() const = 0;
  virtual unsigned long encodedLength() const = 0;
  virtual unsigned long encode(void* buffer, unsigned long bufferSize) const = 0;
  virtual void decode(const VariableLengthData& encoded) = 0;
  virtual void decode(void* buffer, unsigned long bufferSize) = 0;
  virtual std::wstring toString() const = 0;
  virtual std::wstring implementationName() const = 0;
};

RTI_EXPORT std::wostream& operator<<(std::wostream& stream, const LogicalTimeInterval& value);

}  // namespace rti1516

#endif  // RTI_LogicalTimeInterval_h
