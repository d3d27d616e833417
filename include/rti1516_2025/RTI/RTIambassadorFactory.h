// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>

#include <memory>

namespace rti1516_2025 {

class RTIambassador;

// Makes ambassadors, one for each connection to an RTI.
class RTI_EXPORT RTIambassadorFactory {
 public:
  RTIambassadorFactory();
  virtual ~RTIambassadorFactory();

  std::unique_ptr<RTIambassador> createRTIambassador();
};

}  // namespace rti1516_2025
