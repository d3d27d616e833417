// All of libfedtime. It is a library of its own so that a federate can replace this one function.

#include "edition.h"

namespace PARTITA_NAMESPACE {

std::unique_ptr<LogicalTimeFactory> LogicalTimeFactoryFactory::makeLogicalTimeFactory(
    const std::wstring& implementationName) {
  return HLAlogicalTimeFactoryFactory::makeLogicalTimeFactory(implementationName);
}

}  // namespace PARTITA_NAMESPACE
