// A user's libauthorizer, for the server. Its refusals repeat what it was asked.

#include "edition.h"

#if PARTITA_EDITION >= 2025

#include <RTI/auth/Authorizer.h>
#include <RTI/auth/AuthorizerFactory.h>
#include <RTI/libauth/AuthorizerFactoryFactory.h>

#include <stdexcept>

namespace doorman {

using namespace PARTITA_NAMESPACE;
using Result = AuthorizationResult;

class Doorman : public Authorizer {
  static Result verdict(bool isAllowed, const std::wstring& question) {
    return Result(isAllowed ? Result::AUTHORIZED : Result::UNAUTHORIZED, question);
  }

  Result authorizeRtiOperation(const Credentials& credentials) override {
    if (credentials.getType() != HLAplainTextPasswordType) {
      return Result(Result::INVALID_CREDENTIALS, credentials.getType());
    }
    return verdict(HLAplainTextPassword(credentials.getData()).decode() == L"s\u00e9same", L"not today");
  }
  Result authorizeFederationOperation(const Credentials&, const std::wstring& federation) override {
    if (federation == L"trouble") {
      throw std::runtime_error("trouble");
    }
    return verdict(federation == L"open", federation);
  }
  Result authorizeFederateOperation(const Credentials&, const std::wstring& federation,
                                    const std::wstring& name, const std::wstring& type) override {
    return verdict(type == L"test", federation + L"/" + name + L"/" + type);
  }
  std::wstring getName() const override { return HLAauthorizerName; }
};

class Factory : public AuthorizerFactory {
  std::unique_ptr<Authorizer> getAuthorizer() override { return std::make_unique<Doorman>(); }
  std::wstring getName() const override { return HLAauthorizerName; }
};

}  // namespace doorman

std::unique_ptr<rti1516_2025::AuthorizerFactory> rti1516_2025::AuthorizerFactoryFactory::getAuthorizerFactory(
    const std::wstring& authorizerName) {
  return authorizerName == HLAauthorizerName ? std::make_unique<doorman::Factory>() : nullptr;
}

#endif
