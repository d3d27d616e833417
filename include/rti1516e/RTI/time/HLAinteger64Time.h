// IEEE 1516.1-2010 C++ API, as implemented by Partita. See NOTICE.

#ifndef RTI_HLAinteger64Time_H_
#define RTI_HLAinteger64Time_H_

#include <RTI/LogicalTime.h>
#include <RTI/time/HLAinteger64Interval.h>

namespace rti1516e {

class HLAinteger64TimeImpl;

// The standard integer time, from 0 to 2^63 - 1.
class RTI_EXPORT HLAinteger64Time : public LogicalTime {
 public:
  HLAinteger64Time();
  HLAinteger64Time(Integer64 value);
  HLAinteger64Time(const LogicalTime& value);
  HLAinteger64Time(const HLAinteger64Time& value);
  virtual ~HLAinteger64Time();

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

  virtual Integer64 getTime() const;
  virtual void setTime(Integer64 value);
  virtual HLAinteger64Time& operator=(const HLAinteger64Time& value);
  operator Integer64() const;

 private:
  friend class HLAinteger64Interval;

  HLAinteger64TimeImpl* _impl;
};

}  // namespace rti1516e

#endif  // RTI_HLAinteger64Time_H_
