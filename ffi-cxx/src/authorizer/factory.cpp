// All of libauthorizer. It is a library of its own so that this one function can be replaced.

#include "edition.h"

#include <RTI/auth/AuthorizerFactory.h>
#include <RTI/auth/HLAauthorizerFactoryFactory.h>
#include <RTI/libauth/AuthorizerFactoryFactory.h>

namespace PARTITA_NAMESPACE {

std::unique_ptr<AuthorizerFactory> AuthorizerFactoryFactory::getAuthorizerFactory(
    const std::wstring& authorizerName) {
  return HLAauthorizerFactoryFactory::getAuthorizerFactory(authorizerName);
}

}  // namespace PARTITA_NAMESPACE
