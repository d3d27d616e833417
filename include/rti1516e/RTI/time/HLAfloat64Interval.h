// IEEE 1516.1-2010 C++ API, as implemented by Partita. See NOTICE.

#ifndef RTI_HLAfloat64Interval_H_
#define RTI_HLAfloat64Interval_H_

#include <RTI/LogicalTimeInterval.h>

namespace rti1516e {

class HLAfloat64IntervalImpl;

// An interval of HLAfloat64Time.
class RTI_EXPORT HLAfloat64Interval : public LogicalTimeInterval {
 public:
  HLAfloat64Interval();
  HLAfloat64Interval(double value);
  HLAfloat64Interval(const LogicalTimeInterval& value);
  HLAfloat64Interval(const HLAfloat64Interval& value);
  virtual ~HLAfloat64Interval();

  virtual void setZero();
  virtual bool isZero() const;
  virtual void setEpsilon();
  virtual bool isEpsilon() const;
  virtual LogicalTimeInterval& operator=(const LogicalTimeInterval& value);
  virtual LogicalTimeInterval& operator+=(const LogicalTimeInterval& addend);
  virtual LogicalTimeInterval& operator-=(const LogicalTimeInterval& subtrahend);
  virtual bool operator>(const LogicalTimeInterval& value) const;
  virtual bool operator<(const LogicalTimeInterval& value) const;
  virtual bool operator==(const LogicalTimeInterval& value) const;
  virtual bool operator>=(const LogicalTimeInterval& value) const;
  virtual bool operator<=(const LogicalTimeInterval& value) const;
  virtual void setToDifference(const LogicalTime& minuend, const LogicalTime& subtrahend);
  virtual VariableLengthData encode() const;
  virtual size_t encode(void* buffer, size_t bufferSize) const;
  virtual size_t encodedLength() const;
  virtual void decode(const VariableLengthData& encodedValue);
  virtual void decode(void* buffer, size_t bufferSize);
  virtual std::wstring toString() const;
  virtual std::wstring implementationName() const;

  virtual double getInterval() const;
  virtual void setInterval(double value);
  virtual HLAfloat64Interval& operator=(const HLAfloat64Interval& value);
  operator double() const;

 private:
  HLAfloat64IntervalImpl* _impl;
};

}  // namespace rti1516e

#endif  // RTI_HLAfloat64Interval_H_
