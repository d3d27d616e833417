// A time class of IEEE 1516.1-2000 federates, as implemented by Partita. The standard has none.

#ifndef RTI_HLAinteger64Time_h
#define RTI_HLAinteger64Time_h

#include <RTI/LogicalTime.h>

// Keeps C++03 quiet about long long.
#pragma GCC system_header

typedef long long Integer64;

class HLAinteger64Interval;
class HLAinteger64TimeImpl;

// A time that is a whole number. Arithmetic stops at the final one, 2^63 - 1.
class RTI_EXPORT_FEDTIME HLAinteger64Time : public rti1516::LogicalTime {
 public:
  HLAinteger64Time();
  HLAinteger64Time(Integer64 value);
  HLAinteger64Time(const rti1516::LogicalTime& value);
  HLAinteger64Time(const HLAinteger64Time& value);
  virtual ~HLAinteger64Time();

  virtual void setInitial();
  virtual bool isInitial() const;
  virtual void setFinal();
  virtual bool isFinal() const;
  virtual HLAinteger64Time& operator=(const rti1516::LogicalTime& time);
  virtual HLAinteger64Time& operator+=(const rti1516::LogicalTimeInterval& interval);
  virtual HLAinteger64Time& operator-=(const rti1516::LogicalTimeInterval& interval);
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

  Integer64 getTime() const;
  void setTime(Integer64 value);
  HLAinteger64Time& operator=(const HLAinteger64Time& value);
  operator Integer64() const;

 private:
  HLAinteger64TimeImpl* _impl;
};

#endif  // RTI_HLAinteger64Time_h
