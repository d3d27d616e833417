// IEEE 1516.1-2010 C++ API, as implemented by Partita. See NOTICE.

#ifndef RTI_HLAinteger64Interval_H_
#define RTI_HLAinteger64Interval_H_

#include <RTI/LogicalTimeInterval.h>
#include <RTI/encoding/EncodingConfig.h>

namespace rti1516e {

class HLAinteger64IntervalImpl;

// An interval of HLAinteger64Time.
class RTI_EXPORT HLAinteger64Interval : public LogicalTimeInterval {
 public:
  HLAinteger64Interval();
  HLAinteger64Interval(const HLAinteger64Interval& rhs);
  HLAinteger64Interval(const LogicalTimeInterval& rhs);
  HLAinteger64Interval(Integer64 value);
  virtual ~HLAinteger64Interval();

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

  virtual Integer64 getInterval() const;
  virtual void setInterval(Integer64 value);
  virtual HLAinteger64Interval& operator=(const HLAinteger64Interval& value);
  operator Integer64() const;

 private:
  HLAinteger64IntervalImpl* _impl;
};

}  // namespace rti1516e

#endif  // RTI_HLAinteger64Interval_H_
