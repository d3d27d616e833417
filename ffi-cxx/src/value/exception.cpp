#include "value/exception.h"

#include <ostream>

#include "edition.h"
#include "value/text.h"

#if PARTITA_EDITION >= 2010
#include <RTI/encoding/EncodingExceptions.h>
#endif

namespace PARTITA_NAMESPACE {

Exception::Exception() = default;
Exception::Exception(const Exception&) = default;
Exception& Exception::operator=(const Exception&) = default;
Exception::~Exception() = default;

#if PARTITA_EDITION >= 2025
#define PARTITA_DEFINE_NAME(Name) \
  std::wstring Name::name() const { return L"" #Name; }
#else
#define PARTITA_DEFINE_NAME(Name)
#endif

#define PARTITA_DEFINE_EXCEPTION(Name)                       \
  Name::Name(const std::wstring& message) : _msg(message) {} \
  std::wstring Name::what() const { return _msg; }           \
  PARTITA_DEFINE_NAME(Name)

PARTITA_EXCEPTIONS(PARTITA_DEFINE_EXCEPTION)
#if PARTITA_EDITION >= 2010
PARTITA_DEFINE_EXCEPTION(EncoderException)
#endif

std::wostream& operator<<(std::wostream& stream, const Exception& value) { return stream << value.what(); }

}  // namespace PARTITA_NAMESPACE

namespace partita {
namespace {

template <class Class>
void throwAs(const std::wstring& message) {
  throw Class(message);
}

struct NamedException {
  std::string_view name;
  void (*raise)(const std::wstring& message);
};

#define PARTITA_NAME_EXCEPTION(Name) {#Name, throwAs<Name>},

constexpr NamedException namedExceptions[] = {
#if PARTITA_EDITION == 2000
    {"InvalidMessageRetractionHandle", throwAs<InvalidRetractionHandle>},
#elif PARTITA_EDITION == 2010
    {"CouldNotOpenFOM", throwAs<CouldNotOpenFDD>},
    {"ErrorReadingFOM", throwAs<ErrorReadingFDD>},
    {"InconsistentFOM", throwAs<InconsistentFDD>},
    {"InvalidTransportationTypeHandle", throwAs<InvalidTransportationType>},
#endif
    PARTITA_EXCEPTIONS(PARTITA_NAME_EXCEPTION)};

}  // namespace

void throwException(std::string_view name, const std::wstring& message) {
  for (const NamedException& exception : namedExceptions) {
    if (exception.name == name) {
      exception.raise(message);
    }
  }
  throw RTIinternalError(fromUtf8(name) + L": " + message);
}

}  // namespace partita
