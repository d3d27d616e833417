// IEEE 1516.1-2000 C++ API (SISO-STD-004.1), as implemented by Partita. See NOTICE.

#ifndef RTI_LogicalTime_h
#define RTI_LogicalTime_h

#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>
#include <RTI/VariableLengthData.h>

#include <iosfwd>
#include <string>

namespace rti1516 {

class LogicalTimeInterval;

// A point on the federation's time axis.
class RTI_EXPORT LogicalTime {
 public:
  virtual ~LogicalTime() = 0;

  virtual void setInitial() = 0;
  virtual bool isInitial() const = 0;
  virtual void setFinal() = 0;
  virtual bool isFinal() const = 0;
  virtual LogicalTime& operator=(const LogicalTime& time) = 0;
  virtual LogicalTime& operator+=(const LogicalTimeInterval& interval) = 0;
  virtual LogicalTime& operator-=(const LogicalTimeInterval& subtrahend) = 0;
  virtual bool operator>(const LogicalTime& time) const = 0;
  virtual bool operator<(const LogicalTime& time) const = 0;
  virtual bool operator==(const LogicalTime& time) const = 0;
  virtual bool operator>=(const LogicalTime& time) const = 0;
  virtual bool operator<=(const LogicalTime& time) const = 0;
  virtual VariableLengthData encode() const = 0;
  virtual unsigned long encodedLength() const = 0;
  virtual unsigned long encode(void* buffer, unsigned long bufferSize) const = 0;
  virtual void decode(const VariableLengthData& encoded) = 0;
  virtual void decode(void* buffer, unsigned long bufferSize) = 0;
  virtual std::wstring toString() const = 0;
  virtual std::wstring implementationName() const = 0;
};

RTI_EXPORT std::wostream& operator<<(std::wostream& stream, const LogicalTime& value);

}  // namespace rti1516

#endif  // RTI_LogicalTime_h
