#include "hla13/ambassador/exception.h"

#include <cstring>
#include <ostream>
#include <string_view>
#include <utility>

namespace partita {

char* copyOf(const char* text) {
  const char* const given = text == nullptr ? "" : text;
  const std::size_t size = std::strlen(given) + 1;
  return static_cast<char*>(std::memcpy(new char[size], given, size));
}

template <class Class>
void throwAs(const char* reason) {
  throw Class(reason);
}

void throwFailure() {
#define PARTITA_NAME_EXCEPTION(Name) {#Name, throwAs<RTI::Name>},
  static constexpr std::pair<std::string_view, void (*)(const char*)> exceptions[] = {
      PARTITA_HLA13_EXCEPTIONS(PARTITA_NAME_EXCEPTION)};
  for (const auto& [name, raise] : exceptions) {
    if (name == partita_error_name()) {
      raise(partita_error_message());
    }
  }
  throw RTI::RTIinternalError(partita_error_message());
}

}  // namespace partita

RTI::Exception::Exception(ULong serial, const char* reason)
    : _serial(serial), _reason(partita::copyOf(reason)), _name("Exception") {}
RTI::Exception::Exception(const char* reason) : Exception(0, reason) {}
RTI::Exception::Exception(const Exception& other) : Exception(other._serial, other._reason) {
  _name = other._name;
}
RTI::Exception::~Exception() { delete[] _reason; }

RTI::Exception& RTI::Exception::operator=(const Exception& other) {
  if (this != &other) {
    delete[] std::exchange(_reason, partita::copyOf(other._reason));
    _serial = other._serial;
    _name = other._name;
  }
  return *this;
}

std::ostream& operator<<(std::ostream& stream, const RTI::Exception& exception) {
  return stream << exception._name << ": " << exception._reason;
}

#ifdef PARTITA_HLA13_OPENRTI
std::ostream& operator<<(std::ostream& stream, const RTI::Exception* exception) {
  return stream << *exception;
}
#else
std::ostream& operator<<(std::ostream& stream, RTI::Exception* exception) { return stream << *exception; }

// `type` is CERTI's addition: a number for each class.
#define PARTITA_DEFINE_EXCEPTION(Name) \
  const char* RTI::Name::_ex = #Name;  \
  long RTI::Name::type = __COUNTER__ + 1;

PARTITA_HLA13_EXCEPTIONS(PARTITA_DEFINE_EXCEPTION)
#endif

#ifdef PARTITA_HLA13_NG
std::string RTI::Exception::displayMe() const { return std::string(_name) + ": " + _reason; }
#endif
