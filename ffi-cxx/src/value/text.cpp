#include "value/text.h"

#include <algorithm>
#include <locale>

#include "edition.h"

namespace partita {
namespace {

using Utf8 = std::codecvt<char32_t, char, std::mbstate_t>;
static_assert(sizeof(wchar_t) == sizeof(char32_t));

const Utf8& utf8() {
  static const Utf8& facet = std::use_facet<Utf8>(std::locale::classic());
  return facet;
}

}  // namespace

std::string toUtf8(std::wstring_view text) {
  // Many federates widen UTF-8 byte by byte, which makes its signed bytes negative characters.
  if (std::any_of(text.begin(), text.end(), [](wchar_t it) { return it < 0; }) &&
      std::all_of(text.begin(), text.end(), [](wchar_t it) { return it == static_cast<signed char>(it); })) {
    return {text.begin(), text.end()};
  }
  constexpr std::size_t longestSequence = 4;
  std::string result(text.size() * longestSequence, '\0');
  const auto* const first = reinterpret_cast<const char32_t*>(text.data());
  const char32_t* read = first;
  char* written = result.data();
  std::mbstate_t state{};
  if (utf8().out(state, first, first + text.size(), read, written, written + result.size(), written) !=
      Utf8::ok) {
    throw RTIinternalError(L"the character after \"" + std::wstring(text.substr(0, read - first)) +
                           L"\" is not Unicode");
  }
  result.resize(written - result.data());
  return result;
}

std::wstring fromUtf8(std::string_view text) {
  std::wstring result(text.size(), L'\0');
  auto* const first = reinterpret_cast<char32_t*>(result.data());
  char32_t* written = first;
  const char* read = text.data();
  std::mbstate_t state{};
  const auto outcome =
      utf8().in(state, read, read + text.size(), read, first, first + result.size(), written);
  result.resize(written - first);
  if (outcome != Utf8::ok) {
    throw RTIinternalError(L"the bytes after \"" + result + L"\" are not UTF-8");
  }
  return result;
}

}  // namespace partita
