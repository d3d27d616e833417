// The standard API of the edition that PARTITA_EDITION names, from whichever vendor's headers.
// The driver is C++14, because the 2010 headers of most vendors have throw lists.

#pragma once

#define PARTITA_USE_UNIQUE_PTR

#include <RTI/RTI1516.h>

#if PARTITA_EDITION == 2000
#include <RTI/HLAfloat64Interval.h>
#include <RTI/HLAfloat64Time.h>
#include <RTI/HLAinteger64Interval.h>
#include <RTI/HLAinteger64Time.h>
#else
#include <RTI/time/HLAfloat64Interval.h>
#include <RTI/time/HLAfloat64Time.h>
#include <RTI/time/HLAinteger64Interval.h>
#include <RTI/time/HLAinteger64Time.h>
#include <RTI/time/HLAinteger64TimeFactory.h>
#endif

#include "../plugin.h"

#if PARTITA_EDITION == 2000
namespace rti1516 {
using ServiceGroup = ServiceGroupIndicator;
using SynchronizationPointFailureReason = SynchronizationFailureReason;
using FederateRestoreStatus = FederateHandleRestoreStatusPair;
using FederateRestoreStatusVector = FederateHandleRestoreStatusPairVector;
}  // namespace rti1516
namespace rti = rti1516;
#define BY_EDITION(evolved, hla4) evolved
#elif PARTITA_EDITION == 2010
namespace rti = rti1516e;
#define BY_EDITION(evolved, hla4) evolved
#else
#include <RTI/RtiConfiguration.h>
namespace rti = rti1516_2025;
#define BY_EDITION(evolved, hla4) hla4
#endif

// clang-format off
#define DECODABLE_HANDLES(X) \
  X(Federate) X(ObjectClass) X(Attribute) X(InteractionClass) X(Parameter) X(Dimension) X(ObjectInstance) \
  X(Region) X(MessageRetraction)
// clang-format on

#if PARTITA_EDITION <= 2010
#define HANDLES(X) DECODABLE_HANDLES(X)
#else
#define HANDLES(X) DECODABLE_HANDLES(X) X(TransportationType)
#endif

namespace conformance {

using namespace rti;
using std::wstring;
using Transportation = BY_EDITION(TransportationType, TransportationTypeHandle);

// Thrown for a request that this API cannot express.
struct Unsupported {
  std::string reason;
};

}  // namespace conformance
