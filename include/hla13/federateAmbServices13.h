// HLA 1.3 C++ API, as implemented by Partita.

#ifndef PARTITA_WITHIN_RTI
#include "RTI13.h"
#else
#include "federateAmbServices.hh"
#endif
