// A time class of IEEE 1516.1-2000 federates, as implemented by Partita. The standard has none.

#ifndef RTI_HLAfloat64Time_h
#define RTI_HLAfloat64Time_h

#include <RTI/LogicalTime.h>

class HLAfloat64Interval;
class HLAfloat64TimeImpl;

// A floating-point time. The final one is infinity.
class RTI_EXPORT_FEDTIME HLAfloat64Time : public rti1516::LogicalTime {
 public:
  HLAfloat64Time();
  HLAfloat64Time(double value);
  HLAfloat64Time(const rti1516::LogicalTime& value);
  HLAfloat64Time(const HLAfloat64Time& value);
  virtual ~HLAfloat64Time();

  virtual void setInitial();
  virtual bool isInitial() const;
  virtual void setFinal();
  virtual bool isFinal() const;
  virtual HLAfloat64Time& operator=(const rti1516::LogicalTime& time);
  virtual HLAfloat64Time& operator+=(const rti1516::LogicalTimeInterval& interval);
  virtual HLAfloat64Time& operator-=(const rti1516::LogicalTimeInterval& interval);
  virtual bool operator>(const rti1516::LogicalTime& time) const;
  virtual bool operator<(const rti1516::LogicalTime& time) const;
  virtual bool operator==(const rti1516::LogicalTime& time) const;
  virtual bool operator>=(const rti1516::LogicalTime& time) const;
  virtual bool operator<=(const rti1516::LogicalTime& time) const;
  virtual rti1516::VariableLengthData encode() const;
  virtual unsigned long encodedLength() const;
  virtual unsigned long encode(void* buffer, unsigned long bufferSize) const;
  virtual void decode(const rti1516::VariableLengthData& encoded);
  virtual void decode(void* buffer, unsigned long bufferSize);
  virtual std::wstring toString() const;
  virtual std::wstring implementationName() const;

  double getTime() const;
  void setTime(double value);
  HLAfloat64Time& operator=(const HLAfloat64Time& value);
  operator double() const;

 private:
  HLAfloat64TimeImpl* _impl;
};

#endif  // RTI_HLAfloat64Time_h
