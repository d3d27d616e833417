// IEEE 1516.1-2010 C++ API, as implemented by Partita. See NOTICE.

#ifndef RTI_HLAfloat64TimeFactory_H_
#define RTI_HLAfloat64TimeFactory_H_

#include <RTI/LogicalTimeFactory.h>

namespace rti1516e {

class HLAfloat64Interval;
class HLAfloat64Time;

const std::wstring HLAfloat64TimeName(L"HLAfloat64Time");

// The factory for HLAfloat64Time and HLAfloat64Interval.
class RTI_EXPORT HLAfloat64TimeFactory : public LogicalTimeFactory {
 public:
  HLAfloat64TimeFactory();
  virtual ~HLAfloat64TimeFactory();

  virtual PARTITA_OWNED(LogicalTime) makeInitial();
  virtual PARTITA_OWNED(LogicalTime) makeFinal();
  virtual PARTITA_OWNED(LogicalTimeInterval) makeZero();
  virtual PARTITA_OWNED(LogicalTimeInterval) makeEpsilon();
  virtual PARTITA_OWNED(LogicalTime) decodeLogicalTime(const VariableLengthData& encodedLogicalTime);
  virtual PARTITA_OWNED(LogicalTime) decodeLogicalTime(void* buffer, size_t bufferSize);
  virtual PARTITA_OWNED(LogicalTimeInterval)
      decodeLogicalTimeInterval(const VariableLengthData& encodedValue);
  virtual PARTITA_OWNED(LogicalTimeInterval) decodeLogicalTimeInterval(void* buffer, size_t bufferSize);
  virtual std::wstring getName() const;

  virtual PARTITA_OWNED(HLAfloat64Time) makeLogicalTime(double value);
  virtual PARTITA_OWNED(HLAfloat64Interval) makeLogicalTimeInterval(double value);
};

}  // namespace rti1516e

#endif  // RTI_HLAfloat64TimeFactory_H_
