#pragma once

#include <algorithm>
#include <string>

#include "hla13/api.h"

namespace partita {

// Not every class counts the zero byte in its length, and only one ABI has made the function const.
inline std::string printable(const RTI::FedTime& time) {
  std::string buffer(std::max(time.getPrintableLength(), 0) + 1, '\0');
  const_cast<RTI::FedTime&>(time).getPrintableString(buffer.data());
  return buffer.substr(0, buffer.find('\0'));
}

}  // namespace partita
