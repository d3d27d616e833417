// A time class of IEEE 1516.1-2000 federates, as implemented by Partita. The standard has none.

#ifndef RTI_HLAfloat64Interval_h
#define RTI_HLAfloat64Interval_h

#include <RTI/LogicalTimeInterval.h>

class HLAfloat64Time;
class HLAfloat64IntervalImpl;

// An interval of HLAfloat64Time.
class RTI_EXPORT_FEDTIME HLAfloat64Interval : public rti1516::LogicalTimeInterval {
 public:
  HLAfloat64Interval();
  HLAfloat64Interval(double value);
  HLAfloat64Interval(const rti1516::LogicalTimeInterval& value);
  HLAfloat64Interval(const HLAfloat64Interval& value);
  virtual ~HLAfloat64Interval();

  virtual void setZero();
  virtual bool isZero() const;
  virtual void setEpsilon();
  virtual bool isEpsilon() const;
  virtual HLAfloat64Interval& operator=(const rti1516::LogicalTimeInterval& interval);
  virtual void setToDifference(const rti1516::LogicalTime& minuend, const rti1516::LogicalTime& subtrahend);
  virtual HLAfloat64Interval& operator+=(const rti1516::LogicalTimeInterval& interval);
  virtual HLAfloat64Interval& operator-=(const rti1516::LogicalTimeInterval& interval);
  virtual bool operator>(const rti1516::LogicalTimeInterval& interval) const;
  virtual bool operator<(const rti1516::LogicalTimeInterval& interval) const;
  virtual bool operator==(const rti1516::LogicalTimeInterval& interval) const;
  virtual bool operator>=(const rti1516::LogicalTimeInterval& interval) const;
  virtual bool operator<=(const rti1516::LogicalTimeInterval& interval) const;
  virtual rti1516::VariableLengthData encode() const;
  virtual unsigned long encodedLength() const;
  virtual unsigned long encode(void* buffer, unsigned long bufferSize) const;
  virtual void decode(const rti1516::VariableLengthData& encoded);
  virtual void decode(void* buffer, unsigned long bufferSize);
  virtual std::wstring toString() const;
  virtual std::wstring implementationName() const;

  double getInterval() const;
  void setInterval(double value);
  HLAfloat64Interval& operator=(const HLAfloat64Interval& value);
  operator double() const;

 private:
  HLAfloat64IntervalImpl* _impl;
};

#endif  // RTI_HLAfloat64Interval_h
