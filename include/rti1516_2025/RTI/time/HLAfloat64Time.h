// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/time/HLAfloat64Interval.h>
#include <RTI/time/LogicalTime.h>

namespace rti1516_2025 {

class HLAfloat64TimeImpl;

// The standard floating-point time, from 0 to the largest finite double.
class RTI_EXPORT HLAfloat64Time : public LogicalTime {
 public:
  HLAfloat64Time();
  HLAfloat64Time(const double& value);
  HLAfloat64Time(const LogicalTime& value);
  HLAfloat64Time(const HLAfloat64Time& value);
  ~HLAfloat64Time() override;

  void setInitial() override;
  bool isInitial() const override;
  void setFinal() override;
  bool isFinal() const override;
  HLAfloat64Time& operator=(const LogicalTime& rhs) override;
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

  virtual double getTime() const;
  virtual void setTime(double value);
  virtual HLAfloat64Time& operator=(const HLAfloat64Time& value);
  operator double() const;

 private:
  friend class HLAfloat64Interval;

  HLAfloat64TimeImpl* _impl;
};

}  // namespace rti1516_2025
