// HLA 1.3 C++ API, as implemented by Partita.

#include <sys/types.h>

#include "RTI13.h"

#include "fedtime.hh"
