#pragma once

#include "hla13/api.h"
#include "partita.h"

namespace partita {

// Throws this thread's latest failure in the C API.
[[noreturn]] void throwFailure();

inline void check(partita_status status) {
  if (status != PARTITA_OK) {
    throwFailure();
  }
}

// A copy for the caller to free with delete[]. Null is taken as empty.
char* copyOf(const char* text);

}  // namespace partita
