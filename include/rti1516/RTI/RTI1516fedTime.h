// A time class of IEEE 1516.1-2000 federates, as implemented by Partita. The standard has none.

#ifndef RTI_RTI1516fedTime_h
#define RTI_RTI1516fedTime_h

#include <RTI/HLAfloat64Interval.h>
#include <RTI/HLAfloat64Time.h>
#include <RTI/LogicalTimeFactory.h>

#include <memory>
#include <string>

// HLAfloat64Time under the names that federates written for CERTI use.
class RTI_EXPORT_FEDTIME RTI1516fedTime : public HLAfloat64Time {
 public:
  RTI1516fedTime();
  RTI1516fedTime(double value);
  RTI1516fedTime(const rti1516::LogicalTime& value);
  RTI1516fedTime(const RTI1516fedTime& value);
  virtual ~RTI1516fedTime();

  using HLAfloat64Time::operator=;
  virtual std::wstring implementationName() const;

  double getFedTime() const { return getTime(); }
  bool isInfinity() const { return isFinal(); }
};

class RTI_EXPORT_FEDTIME RTI1516fedTimeInterval : public HLAfloat64Interval {
 public:
  RTI1516fedTimeInterval();
  RTI1516fedTimeInterval(double value);
  RTI1516fedTimeInterval(const rti1516::LogicalTimeInterval& value);
  RTI1516fedTimeInterval(const RTI1516fedTimeInterval& value);
  virtual ~RTI1516fedTimeInterval();

  using HLAfloat64Interval::operator=;
  virtual std::wstring implementationName() const;
};

class RTI_EXPORT_FEDTIME RTI1516fedTimeFactory : public rti1516::LogicalTimeFactory {
 public:
  RTI1516fedTimeFactory();
  virtual ~RTI1516fedTimeFactory();

  virtual PARTITA_OWNED(rti1516::LogicalTime) makeLogicalTime();
  virtual PARTITA_OWNED(rti1516::LogicalTimeInterval) makeLogicalTimeInterval();
};

#endif  // RTI_RTI1516fedTime_h
