// Between the API's wide strings (UTF-32) and the C ABI's UTF-8. Text that is not Unicode gives
// RTIinternalError.

#pragma once

#include <string>
#include <string_view>

namespace partita {

std::string toUtf8(std::wstring_view text);
std::wstring fromUtf8(std::string_view text);

}  // namespace partita
