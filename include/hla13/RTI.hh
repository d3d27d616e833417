// HLA 1.3 C++ API, as implemented by Partita.

#ifndef RTI_hh
#define RTI_hh

#include <fstream>
#include <iosfwd>
#include <memory>
#include <string>

#include "config.hh"

#ifdef PARTITA_HLA13_DLC

#include "RTI13.h"

#define RTI_BACKCOMPAT_hh
#define MAX_EXTENT (RTI::Region::getMaxExtent())
#define MIN_EXTENT (RTI::Region::getMinExtent())

namespace RTI = rti13;

#else

#define MAX_EXTENT (~RTI::ULong(0))
#define MIN_EXTENT (RTI::ULong(0))

struct RTIambPrivateData;
struct RTIambPrivateRefs;

#define PARTITA_WITHIN_RTI
class RTI_EXPORT RTI {
 public:
#include "baseTypes.hh"

#include "RTItypes.hh"

  class RTIambassador {
   public:
#include "RTIambServices.hh"

    RTIambPrivateData* privateData;

   private:
    RTIambPrivateRefs* privateRefs __attribute__((unused));
  };

  class FederateAmbassador {
   public:
#include "federateAmbServices.hh"
  };
};
#undef PARTITA_WITHIN_RTI

#ifdef PARTITA_HLA13_OPENRTI
RTI_EXPORT std::ostream& operator<<(std::ostream& stream, const RTI::Exception* exception);
#else
RTI_EXPORT std::ostream& operator<<(std::ostream& stream, RTI::Exception* exception);
#endif
RTI_EXPORT std::ostream& operator<<(std::ostream& stream, const RTI::Exception& exception);

#endif  // PARTITA_HLA13_DLC
#endif  // RTI_hh
