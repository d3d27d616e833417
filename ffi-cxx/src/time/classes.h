// The integer and floating-point time classes. In 2000 they are no part of the standard: they are in no
// namespace, and in libfedtime.

#pragma once

#include "edition.h"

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
#endif
