// The standard C++ API of the edition that EDITION names, from whichever vendor's headers. The driver is
// C++14, because most vendors' headers have throw lists.

#pragma once

#define PARTITA_USE_UNIQUE_PTR

#include <RTI/NullFederateAmbassador.h>
#include <RTI/RTI1516.h>

#if EDITION == 2000
#include <RTI/HLAfloat64Interval.h>
#include <RTI/HLAfloat64Time.h>
using namespace rti1516;
#else
#include <RTI/time/HLAfloat64Interval.h>
#include <RTI/time/HLAfloat64Time.h>
#endif

#if EDITION == 2010
using namespace rti1516e;
#elif EDITION == 2025
#include <RTI/RtiConfiguration.h>
using namespace rti1516_2025;
#endif
