// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>
#include <RTI/time/LogicalTimeFactory.h>

#include <memory>
#include <string>

namespace rti1516_2025 {

class LogicalTime;
class LogicalTimeInterval;
class VariableLengthData;

// Lives in libfedtime, which a federate may replace to supply time types of its own.
class RTI_EXPORT_FEDTIME LogicalTimeFactoryFactory {
 public:
  static std::unique_ptr<LogicalTimeFactory> makeLogicalTimeFactory(const std::wstring& implementationName);
};

}  // namespace rti1516_2025
