// A time class of IEEE 1516.1-2000 federates, as implemented by Partita. The standard has none.

#ifndef RTI_HLAinteger64Interval_h
#define RTI_HLAinteger64Interval_h

#include <RTI/LogicalTimeInterval.h>

// Keeps C++03 quiet about long long.
#pragma GCC system_header

typedef long long Integer64;

class HLAinteger64Time;
class HLAinteger64IntervalImpl;

// An interval of HLAinteger64Time.
class RTI_EXPORT_FEDTIME HLAinteger64Interval : public rti1516::LogicalTimeInterval {
 public:
  HLAinteger64Interval();
  HLAinteger64Interval(Integer64 value);
  HLAinteger64Interval(const rti1516::LogicalTimeInterval& value);
  HLAinteger64Interval(const HLAinteger64Interval& value);
  virtual ~HLAinteger64Interval();

  virtual void setZero();
  virtual bool isZero() const;
  virtual void setEpsilon();
  virtual bool isEpsilon() const;
  virtual HLAinteger64Interval& operator=(const rti1516::LogicalTimeInterval& interval);
  virtual void setToDifference(const rti1516::LogicalTime& minuend, const rti1516::LogicalTime& subtrahend);
  virtual HLAinteger64Interval& operator+=(const rti1516::LogicalTimeInterval& interval);
  virtual HLAinteger64Interval& operator-=(const rti1516::LogicalTimeInterval& interval);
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

  Integer64 getInterval() const;
  void setInterval(Integer64 value);
  HLAinteger64Interval& operator=(const HLAinteger64Interval& value);
  operator Integer64() const;

 private:
  HLAinteger64IntervalImpl* _impl;
};

#endif  // RTI_HLAinteger64Interval_h
