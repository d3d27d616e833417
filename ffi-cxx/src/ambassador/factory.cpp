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
};

}  // namespace
}  // namespace partita

namespace PARTITA_NAMESPACE {

RTIambassadorFactory::RTIambassadorFactory() = default;
RTIambassadorFactory::~RTIambassadorFactory() = default;

std::unique_ptr<RTIambassador> RTIambassadorFactory::createRTIambassador() {
  return std::make_unique<partita::Ambassador>();
}

std::wstring rtiName() { return L"Partita"; }

std::wstring rtiVersion() { return partita::fromUtf8(partita_version()); }

}  // namespace PARTITA_NAMESPACE
