// HLA 1.3 C++ API, as implemented by Partita.

#ifndef NullFederateAmbassador13_h
#define NullFederateAmbassador13_h

#include "RTI13.h"

#include "NullFederateAmbassador.hh"

#define NULL_AMBASSADOR_EXPORT

#endif  // NullFederateAmbassador13_h
