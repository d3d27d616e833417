// HLA 1.3 C++ API, as implemented by Partita.

// The dynamic-link-compatible form of the API.

#ifndef RTI13_h
#define RTI13_h

#ifndef PARTITA_HLA13_DLC
#ifdef PARTITA_HLA13_CONFIG_HH
#error Define PARTITA_HLA13_DLC, or include RTI13.h before RTI.hh
#endif
#define PARTITA_HLA13_DLC
#endif

#include <fstream>

#include "config.hh"

#define HLA_SPECIFICATION_NAME "1.3"
#define HLA_API_MAJOR_VERSION 7
#define HLA_API_MINOR_VERSION 0

#define PARTITA_WITHIN_RTI
#pragma GCC visibility push(default)
namespace rti13 {

struct RTIambPrivateData;
struct RTIambPrivateRefs;

#include "baseTypes13.h"

#include "RTItypes13.h"

const char* RTIname();
const char* RTIversion();

class RTIambassador {
 public:
#include "RTIambServices13.h"

  RTIambPrivateData* privateData;

 private:
  RTIambPrivateRefs* privateRefs;
};

class FederateAmbassador {
 public:
#include "federateAmbServices13.h"
};

}  // namespace rti13
#pragma GCC visibility pop
#undef PARTITA_WITHIN_RTI

RTI_EXPORT std::ostream& operator<<(std::ostream& stream, rti13::Exception* exception);
RTI_EXPORT std::ostream& operator<<(std::ostream& stream, const rti13::Exception& exception);
RTI_EXPORT std::ostream& operator<<(std::ostream& stream, const rti13::FedTime& time);

#endif  // RTI13_h
