// The API of whichever ABI is being built, under one name.

#pragma once

#include <RTI.hh>

namespace partita {

inline RTI::Boolean toBoolean(bool value) { return value ? RTI::RTI_TRUE : RTI::RTI_FALSE; }

}  // namespace partita
