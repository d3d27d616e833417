// HLA 4's password, and the C++ face of the standard authorizer.

#include "edition.h"

#if PARTITA_EDITION >= 2025

#include <RTI/auth/Authorizer.h>
#include <RTI/auth/AuthorizerFactory.h>
#include <RTI/auth/HLAauthorizerFactoryFactory.h>
#include <RTI/encoding/BasicDataElements.h>

namespace partita {
namespace {

// The standard authorizer runs in the server, which alone has the password file. In a federate's process it
// has nothing to check against, so it admits nobody.
class StandardAuthorizer final : public Authorizer {
 public:
  AuthorizationResult authorizeRtiOperation(const Credentials&) override {
    return AuthorizationResult(AuthorizationResult::AUTHORIZATION_ERROR,
                               L"HLAauthorizer decides only inside the server, which has the password file");
  }

  AuthorizationResult authorizeFederationOperation(const Credentials& credentials,
                                                   const std::wstring&) override {
    return authorizeRtiOperation(credentials);
  }

  AuthorizationResult authorizeFederateOperation(const Credentials& credentials, const std::wstring&,
                                                 const std::wstring&, const std::wstring&) override {
    return authorizeRtiOperation(credentials);
  }

  std::wstring getName() const override { return HLAauthorizerName; }
};

class StandardAuthorizerFactory final : public AuthorizerFactory {
 public:
  std::unique_ptr<Authorizer> getAuthorizer() override { return std::make_unique<StandardAuthorizer>(); }
  std::wstring getName() const override { return HLAauthorizerName; }
};

VariableLengthData encodePassword(const std::wstring& password) {
  return HLAunicodeString(password).encode();
}

}  // namespace
}  // namespace partita

namespace PARTITA_NAMESPACE {

HLAplainTextPassword::HLAplainTextPassword(const std::wstring& password)
    : HLAplainTextPassword(partita::encodePassword(password)) {}

HLAplainTextPassword::HLAplainTextPassword(const VariableLengthData& encodedPassword)
    : Credentials(HLAplainTextPasswordType, encodedPassword) {}

HLAplainTextPassword::HLAplainTextPassword(const HLAplainTextPassword&) = default;
HLAplainTextPassword::~HLAplainTextPassword() = default;
HLAplainTextPassword& HLAplainTextPassword::operator=(const HLAplainTextPassword&) = default;

std::wstring HLAplainTextPassword::decode() { return HLAunicodeString().decode(getData()).get(); }

VariableLengthData HLAplainTextPassword::encode(const std::wstring& basicString) {
  return partita::encodePassword(basicString);
}

std::unique_ptr<AuthorizerFactory> HLAauthorizerFactoryFactory::getAuthorizerFactory(
    const std::wstring& authorizerName) {
  if (authorizerName.empty() || authorizerName == HLAauthorizerName) {
    return std::make_unique<partita::StandardAuthorizerFactory>();
  }
  return nullptr;
}

}  // namespace PARTITA_NAMESPACE

#endif
