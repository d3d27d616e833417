// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/SpecificConfig.h>

#include <string>

namespace rti1516_2025 {

// An authorizer's verdict, with a message for the federate.
class RTI_EXPORT AuthorizationResult {
 public:
  enum Code { AUTHORIZED, UNAUTHORIZED, INVALID_CREDENTIALS, AUTHORIZATION_ERROR };

  explicit AuthorizationResult(Code code, const std::wstring& message = L"")
      : _code(code), _message(message) {}
  AuthorizationResult(const AuthorizationResult& rhs) = default;
  AuthorizationResult& operator=(const AuthorizationResult& rhs) = default;
  virtual ~AuthorizationResult() = default;

  Code getCode() const { return _code; }
  const std::wstring& getMessage() const { return _message; }

 private:
  Code _code;
  std::wstring _message;
};

}  // namespace rti1516_2025
