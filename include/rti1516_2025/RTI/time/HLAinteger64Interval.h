// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/encoding/EncodingConfig.h>
#include <RTI/time/LogicalTimeInterval.h>

namespace rti1516_2025 {

class HLAinteger64IntervalImpl;

// An interval of HLAinteger64Time.
class RTI_EXPORT HLAinteger64Interval : public LogicalTimeInterval {
 public:
  HLAinteger64Interval();
  HLAinteger64Interval(const HLAinteger64Interval& rhs);
  HLAinteger64Interval(const LogicalTimeInterval& rhs);
  HLAinteger64Interval(Integer64 value);
  ~HLAinteger64Interval() override;

  void setZero() override;
  bool isZero() const override;
  void setEpsilon() override;
  bool isEpsilon() const override;
  HLAinteger64Interval& operator=(const LogicalTimeInterval& value) override;
  LogicalTimeInterval& operator+=(const LogicalTimeInterval& addend) override;
  LogicalTimeInterval& operator-=(const LogicalTimeInterval& subtrahend) override;
  bool operator>(const LogicalTimeInterval& value) const override;
  bool operator<(const LogicalTimeInterval& value) const override;
  bool operator==(const LogicalTimeInterval& value) const override;
  bool operator>=(const LogicalTimeInterval& value) const override;
  bool operator<=(const LogicalTimeInterval& value) const override;
  void setToDifference(const LogicalTime& minuend, const LogicalTime& subtrahend) override;
  VariableLengthData encode() const override;
  size_t encode(void* buffer, size_t bufferSize) const override;
  size_t encodedLength() const override;
  void decode(const VariableLengthData& encodedValue) override;
  void decode(const void* buffer, size_t bufferSize) override;
  std::wstring toString() const override;
  std::wstring implementationName() const override;

  virtual Integer64 getInterval() const;
  virtual void setInterval(Integer64 value);
  virtual HLAinteger64Interval& operator=(const HLAinteger64Interval& value);
  operator Integer64() const;

 private:
  HLAinteger64IntervalImpl* _impl;
};

}  // namespace rti1516_2025
