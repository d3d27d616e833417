// Every source of the IEEE 1516 libraries is compiled once for each edition, with that edition's headers on
// the include path and PARTITA_EDITION set to its year. Include this file before any header of the standard.

#pragma once

#if PARTITA_EDITION == 2000
#define PARTITA_NAMESPACE rti1516
#define PARTITA_USE_UNIQUE_PTR
#elif PARTITA_EDITION == 2010
#define PARTITA_NAMESPACE rti1516e
#define PARTITA_USE_UNIQUE_PTR
#elif PARTITA_EDITION == 2025
#define PARTITA_NAMESPACE rti1516_2025
#else
#error "PARTITA_EDITION must be 2000, 2010 or 2025"
#endif

#include <RTI/RTI1516.h>

#include <cstdint>

// The standard's names are defined in PARTITA_NAMESPACE. Ours are in `partita`, and are not exported.
namespace partita {
namespace rti = PARTITA_NAMESPACE;
using namespace rti;
}  // namespace partita

static_assert(sizeof(void*) == sizeof(std::uint64_t), "handles and times keep 64 bits in a pointer");
