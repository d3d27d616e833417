#pragma once

#include "hla13/ambassador/session.h"

namespace partita {

// Tells the C API of the class that FedTimeFactory makes. Returns the time implementation with which to
// create a federation: empty, unless the class's encoding is none of the common ones.
const char* declareTimeClass(const Session& session);

}  // namespace partita

// That class's arithmetic. It is exported for `partita serve --time-library`.
extern "C" RTI_EXPORT const partita_time_library partita_time_types;
