#pragma once

#include <string>
#include <string_view>

namespace partita {

// Throws the exception that the standard calls `name`. The 2010 library also accepts the names that 2025 gave
// to its exceptions, such as CouldNotOpenFOM. Any other name gives an RTIinternalError whose message starts
// with it.
[[noreturn]] void throwException(std::string_view name, const std::wstring& message);

}  // namespace partita
