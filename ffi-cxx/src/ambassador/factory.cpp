#include "ambassador/services/support.h"
#include "ambassador/time_library.h"

namespace partita {
namespace {

class Ambassador final : public SupportServices {
 public:
  Ambassador() {
    void* const make = reinterpret_cast<void*>(&LogicalTimeFactoryFactory::makeLogicalTimeFactory);
    static const partita_status added = partita_add_time_library(&PARTITA_TIME_TYPES, make);
    check(added);
  }
  ~Ambassador() override { close(); }

#if PARTITA_EDITION == 2000
 private:
  std::unique_ptr<RTIambassador> makeSibling() const override {
    auto sibling = std::make_unique<Ambassador>();
    sibling->configure(settings());
    return sibling;
  }
#endif
};

}  // namespace
}  // namespace partita

namespace PARTITA_NAMESPACE {

RTIambassadorFactory::RTIambassadorFactory() = default;
RTIambassadorFactory::~RTIambassadorFactory() = default;

#if PARTITA_EDITION == 2000

// Programs pass their whole command line, so a bare word is not taken for a host.
std::unique_ptr<RTIambassador> RTIambassadorFactory::createRTIambassador(std::vector<std::wstring>& args) {
  std::wstring settings;
  for (const std::wstring& argument : args) {
    if (argument.find_first_of(L"=(") != std::wstring::npos || argument.find(L"://") != std::wstring::npos) {
      settings += argument + L'\n';
    }
  }
  auto ambassador = std::make_unique<partita::Ambassador>();
  ambassador->configure(settings);
  return ambassador;
}

std::wstring RTIname() { return L"Partita"; }

std::wstring RTIversion() { return partita::fromUtf8(partita_version()); }

#else

std::unique_ptr<RTIambassador> RTIambassadorFactory::createRTIambassador() {
  return std::make_unique<partita::Ambassador>();
}

std::wstring rtiName() { return L"Partita"; }

std::wstring rtiVersion() { return partita::fromUtf8(partita_version()); }

#endif

}  // namespace PARTITA_NAMESPACE
