// What the library, but no federate, may do with a VariableLengthData.

#pragma once

#include <cstddef>

#include "edition.h"

namespace partita {

// Points `target` at bytes that it does not own; a copy of it gets bytes of its own. The first call on an
// object takes a block from the thread's pool, and later ones allocate nothing.
inline void borrow(VariableLengthData& target, const void* bytes, std::size_t size) {
  target.setDataPointer(const_cast<void*>(bytes), size);
}

// Gives `target` `size` bytes of its own, with no set value, for the caller to fill.
void* overwrite(VariableLengthData& target, std::size_t size);

}  // namespace partita
