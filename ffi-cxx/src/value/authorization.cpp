// HLA 4's password, the C++ face of the standard authorizer, and the server's way to a user's authorizer.

#include "edition.h"

#if PARTITA_EDITION >= 2025

#include <RTI/auth/Authorizer.h>
#include <RTI/auth/AuthorizerFactory.h>
#include <RTI/auth/HLAauthorizerFactoryFactory.h>
#include <RTI/encoding/BasicDataElements.h>
#include <RTI/libauth/AuthorizerFactoryFactory.h>

#include "value/text.h"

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

struct Span {
  const char* data;
  std::size_t size;

  std::wstring text() const { return fromUtf8({data, size}); }
};

// The words are the credentials' type and data, then none, one or three names.
AuthorizationResult askAuthorizer(Authorizer& authorizer, const Span* words, std::size_t count) {
  const Credentials credentials(words[0].text(), VariableLengthData(words[1].data, words[1].size));
  switch (count - 2) {
    case 0:
      return authorizer.authorizeRtiOperation(credentials);
    case 1:
      return authorizer.authorizeFederationOperation(credentials, words[2].text());
    default:
      return authorizer.authorizeFederateOperation(credentials, words[2].text(), words[3].text(),
                                                   words[4].text());
  }
}

}  // namespace
}  // namespace partita

// For `partita serve --authorizer`. `function` is that library's getAuthorizerFactory.
extern "C" RTI_EXPORT void* partita_rti1516_2025_authorizer_open(void* function, const char* name,
                                                                 std::size_t size) {
  using namespace partita;
  try {
    const auto get = reinterpret_cast<decltype(&AuthorizerFactoryFactory::getAuthorizerFactory)>(function);
    // An authorizer may refer to its factory, so both last as long as the server.
    static AuthorizerFactory* factory = nullptr;
    factory = get(fromUtf8({name, size})).release();
    return factory != nullptr ? factory->getAuthorizer().release() : nullptr;
  } catch (...) {
    return nullptr;
  }
}

// Returns an AuthorizationResult::Code. `size` is the room for the message, and then its length.
extern "C" RTI_EXPORT int partita_rti1516_2025_authorizer_ask(void* authorizer, const void* words,
                                                              std::size_t count, char* message,
                                                              std::size_t* size) {
  using namespace partita;
  try {
    const auto result =
        askAuthorizer(*static_cast<Authorizer*>(authorizer), static_cast<const Span*>(words), count);
    *size = toUtf8(result.getMessage()).copy(message, *size);
    return result.getCode();
  } catch (...) {
    *size = std::string_view("the authorizer threw an exception").copy(message, *size);
    return AuthorizationResult::AUTHORIZATION_ERROR;
  }
}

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
