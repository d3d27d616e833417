// IEEE 1516.1-2010 C++ API, as implemented by Partita. See NOTICE.

#ifndef RTI_HLAinteger64TimeFactory_H_
#define RTI_HLAinteger64TimeFactory_H_

#include <RTI/LogicalTimeFactory.h>
#include <RTI/encoding/EncodingConfig.h>

namespace rti1516e {

class HLAinteger64Interval;
class HLAinteger64Time;

const std::wstring HLAinteger64TimeName(L"HLAinteger64Time");

// The factory for HLAinteger64Time and HLAinteger64Interval.
class RTI_EXPORT HLAinteger64TimeFactory : public LogicalTimeFactory {
 public:
  HLAinteger64TimeFactory();
  virtual ~HLAinteger64TimeFactory();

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

  virtual PARTITA_OWNED(HLAinteger64Time) makeLogicalTime(Integer64 value);
  virtual PARTITA_OWNED(HLAinteger64Interval) makeLogicalTimeInterval(Integer64 value);
};

}  // namespace rti1516e

#endif  // RTI_HLAinteger64TimeFactory_H_
