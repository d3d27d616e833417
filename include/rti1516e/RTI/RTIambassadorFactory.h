// IEEE 1516.1-2010 C++ API, as implemented by Partita. See NOTICE.

#ifndef RTI_RTIambassadorFactory_h
#define RTI_RTIambassadorFactory_h

#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>

#include <memory>
#include <string>
#include <vector>

namespace rti1516e {

class RTIambassador;

// Makes ambassadors, one for each connection to an RTI.
class RTI_EXPORT RTIambassadorFactory {
 public:
  RTIambassadorFactory();
  virtual ~RTIambassadorFactory();

  PARTITA_OWNED(RTIambassador) createRTIambassador();
};

}  // namespace rti1516e

#endif  // RTI_RTIambassadorFactory_h
