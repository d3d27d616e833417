// The test frame for the IEEE editions. The tests use the public headers alone, as a federate does.

#pragma once

#define PARTITA_USE_UNIQUE_PTR
#include <RTI/RTI1516.h>

#include "frame.h"

#if PARTITA_EDITION == 2000
namespace rti = rti1516;
#elif PARTITA_EDITION == 2010
namespace rti = rti1516e;
#else
namespace rti = rti1516_2025;
#endif
using namespace rti;

namespace check {

inline int runAll() {
  return runEach<Exception>([](const Exception& error) {
    const std::wstring message = error.what();
    return std::string(message.begin(), message.end());
  });
}

// Pairs of hexadecimal digits, with spaces anywhere between them.
inline VariableLengthData bytes(const std::string& digits) {
  std::string parsed;
  for (size_t at = digits.find_first_not_of(' '); at != std::string::npos;
       at = digits.find_first_not_of(' ', at + 2)) {
    parsed += static_cast<char>(std::stoi(digits.substr(at, 2), nullptr, 16));
  }
  return {parsed.data(), parsed.size()};
}

inline std::string hex(const VariableLengthData& data) {
  std::string digits;
  for (size_t index = 0; index < data.size(); ++index) {
    const unsigned byte = static_cast<const unsigned char*>(data.data())[index];
    digits += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
  }
  return digits;
}

inline void sameBytes(const char* file, int line, const VariableLengthData& found,
                      const std::string& digits) {
  if (hex(found) != hex(bytes(digits))) {
    fail(file, line, "expected " + digits + ", found " + hex(found));
  }
}

}  // namespace check

#define CHECK_BYTES(data, digits) check::sameBytes(__FILE__, __LINE__, data, digits)
