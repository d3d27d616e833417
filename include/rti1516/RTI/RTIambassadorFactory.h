// IEEE 1516.1-2000 C++ API (SISO-STD-004.1), as implemented by Partita. See NOTICE.

#ifndef RTI_RTIambassadorFactory_h
#define RTI_RTIambassadorFactory_h

#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>

#include <memory>
#include <string>
#include <vector>

namespace rti1516 {

class RTIambassador;

// Makes ambassadors, one for each connection to an RTI.
class RTI_EXPORT RTIambassadorFactory {
 public:
  RTIambassadorFactory();
  virtual ~RTIambassadorFactory();

  // Each argument is a line of settings, such as "crcAddress=host:8989".
  PARTITA_OWNED(RTIambassador) createRTIambassador(std::vector<std::wstring>& args);
};

}  // namespace rti1516

#endif  // RTI_RTIambassadorFactory_h
