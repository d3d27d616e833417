// A time class of IEEE 1516.1-2000 federates, as implemented by Partita. The standard has none.

#ifndef RTI_HLAinteger64TimeFactory_h
#define RTI_HLAinteger64TimeFactory_h

#include <RTI/LogicalTimeFactory.h>

class HLAinteger64Interval;
class HLAinteger64Time;

class RTI_EXPORT_FEDTIME HLAinteger64TimeFactory : public rti1516::LogicalTimeFactory {
 public:
  HLAinteger64TimeFactory();
  virtual ~HLAinteger64TimeFactory();

  virtual PARTITA_OWNED(rti1516::LogicalTime) makeLogicalTime();
  virtual PARTITA_OWNED(rti1516::LogicalTimeInterval) makeLogicalTimeInterval();
};

#endif  // RTI_HLAinteger64TimeFactory_h
