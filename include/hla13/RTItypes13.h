// HLA 1.3 C++ API, as implemented by Partita.

#ifndef PARTITA_WITHIN_RTI
#include "RTI13.h"
#else
#define RTITYPES13_H_INCLUDED
#include "RTItypes.hh"
#endif
