// IEEE 1516.1-2010 C++ API, as implemented by Partita. See NOTICE.

#ifndef RTI_HLAfloat64Time_H_
#define RTI_HLAfloat64Time_H_

#include <RTI/LogicalTime.h>
#include <RTI/time/HLAfloat64Interval.h>

namespace rti1516e {

class HLAfloat64TimeImpl;

// The standard floating-point time, from 0 to the largest finite double.
class RTI_EXPORT HLAfloat64Time : public LogicalTime {
 public:
  HLAfloat64Time();
  HLAfloat64Time(const double& value);
  HLAfloat64Time(const LogicalTime& value);
  HLAfloat64Time(const HLAfloat64Time& value);
  virtual ~HLAfloat64Time();

  virtual void setInitial();
  virtual bool isInitial() const;
  virtual void setFinal();
  virtual bool isFinal() const;
  virtual LogicalTime& operator=(const LogicalTime& value);
  virtual LogicalTime& operator+=(const LogicalTimeInterval& addend);
  virtual LogicalTime& operator-=(const LogicalTimeInterval& subtrahend);
  virtual bool operator>(const LogicalTime& value) const;
  virtual bool operator<(const LogicalTime& value) const;
  virtual bool operator==(const LogicalTime& value) const;
  virtual bool operator>=(const LogicalTime& value) const;
  virtual bool operator<=(const LogicalTime& value) const;
  virtual VariableLengthData encode() const;
  virtual size_t encode(void* buffer, size_t bufferSize) const;
  virtual size_t encodedLength() const;
  virtual void decode(const VariableLengthData& encodedLogicalTime);
  virtual void decode(void* buffer, size_t bufferSize);
  virtual std::wstring toString() const;
  virtual std::wstring implementationName() const;

  virtual double getTime() const;
  virtual void setTime(double value);
  virtual HLAfloat64Time& operator=(const HLAfloat64Time& value);
  operator double() const;

 private:
  friend class HLAfloat64Interval;

  HLAfloat64TimeImpl* _impl;
};

}  // namespace rti1516e

#endif  // RTI_HLAfloat64Time_H_
