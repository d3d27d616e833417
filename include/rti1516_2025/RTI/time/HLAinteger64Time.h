// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/time/HLAinteger64Interval.h>
#include <RTI/time/LogicalTime.h>

namespace rti1516_2025 {

class HLAinteger64TimeImpl;

// The standard integer time, from 0 to 2^63 - 1.
class RTI_EXPORT HLAinteger64Time : public LogicalTime {
 public:
  HLAinteger64Time();
  HLAinteger64Time(Integer64 value);
  HLAinteger64Time(const LogicalTime& value);
  HLAinteger64Time(const HLAinteger64Time& value);
  ~HLAinteger64Time() override;

  void setInitial() override;
  bool isInitial() const override;
  void setFinal() override;
  bool isFinal() const override;
  HLAinteger64Time& operator=(const LogicalTime& value) override;
  LogicalTime& operator+=(const LogicalTimeInterval& addend) override;
  LogicalTime& operator-=(const LogicalTimeInterval& subtrahend) override;
  bool operator>(const LogicalTime& value) const override;
  bool operator<(const LogicalTime& value) const override;
  bool operator==(const LogicalTime& value) const override;
  bool operator>=(const LogicalTime& value) const override;
  bool operator<=(const LogicalTime& value) const override;
  VariableLengthData encode() const override;
  size_t encode(void* buffer, size_t bufferSize) const override;
  size_t encodedLength() const override;
  void decode(const VariableLengthData& encodedLogicalTime) override;
  void decode(const void* buffer, size_t bufferSize) override;
  std::wstring toString() const override;
  std::wstring implementationName() const override;

  virtual Integer64 getTime() const;
  virtual void setTime(Integer64 value);
  virtual HLAinteger64Time& operator=(const HLAinteger64Time& value);
  operator Integer64() const;

 private:
  friend class HLAinteger64Interval;

  HLAinteger64TimeImpl* _impl;
};

}  // namespace rti1516_2025
