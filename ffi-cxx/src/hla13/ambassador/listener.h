#pragma once

#include <atomic>

#include "hla13/ambassador/sets.h"

namespace partita {

// The context of the callbacks. The C API frees it after the last, since one may delete the RTIambassador.
struct Listener {
  static const partita_callbacks& callbacks();

  // Null until the first join.
  std::atomic<RTI::FederateAmbassador*> federate{nullptr};
  AttributeValues attributes;
  ParameterValues parameters;
};

}  // namespace partita
