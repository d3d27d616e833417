#pragma once

#include "edition.h"
#include "partita.h"

#if PARTITA_EDITION == 2000
#define PARTITA_TIME_TYPES partita_rti1516_time_types
#elif PARTITA_EDITION == 2010
#define PARTITA_TIME_TYPES partita_rti1516e_time_types
#else
#define PARTITA_TIME_TYPES partita_rti1516_2025_time_types
#endif

// The classes of a libfedtime, as the C API's table. Its context is that library's makeLogicalTimeFactory. It
// is exported for `partita serve --time-library`.
extern "C" RTI_EXPORT const partita_time_library PARTITA_TIME_TYPES;
