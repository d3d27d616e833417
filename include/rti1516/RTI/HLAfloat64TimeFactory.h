// A time class of IEEE 1516.1-2000 federates, as implemented by Partita. The standard has none.

#ifndef RTI_HLAfloat64TimeFactory_h
#define RTI_HLAfloat64TimeFactory_h

#include <RTI/LogicalTimeFactory.h>

class HLAfloat64Interval;
class HLAfloat64Time;

class RTI_EXPORT_FEDTIME HLAfloat64TimeFactory : public rti1516::LogicalTimeFactory {
 public:
  HLAfloat64TimeFactory();
  virtual ~HLAfloat64TimeFactory();

  virtual PARTITA_OWNED(rti1516::LogicalTime) makeLogicalTime();
  virtual PARTITA_OWNED(rti1516::LogicalTimeInterval) makeLogicalTimeInterval();
};

#endif  // RTI_HLAfloat64TimeFactory_h
